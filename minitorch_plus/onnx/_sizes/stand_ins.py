"""Versions of Python's functions that pass symbols on, and treat all else as the originals do.

``len(x)``, ``int(n)`` and ``math.sqrt(n)`` must return plain numbers, whatever their argument says.
So while a model is traced, those names mean the functions here.
"""

from __future__ import annotations

import builtins
import functools
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..._core import Symbolic, TensorData, state
from .guard_log import asking_frame, is_layout
from .symbol import apply, hint_of, is_number

_STAND_INS: dict[Any, Any] = {}  # by the originals
_ABSENT = object()


def _number(x: Any) -> Any:
    """A tensor of one element as its number, which may be a symbol."""
    return x.item() if isinstance(x, TensorData) and x._spec.shape in ((), (1,)) else x  # type: ignore[attr-defined]


def _for_symbols(original: Any, replacement: Callable[..., Any]) -> Callable[..., Any]:
    def stand_in(*args: Any, **named: Any) -> Any:
        if state.exporting and not named:
            numbers = [_number(x) for x in args]
            if any(isinstance(x, Symbolic) for x in numbers):
                return replacement(*numbers)
        return original(*args, **named)

    return stand_in


def _extreme(original: Any) -> Callable[..., Any]:
    def stand_in(*args: Any, **named: Any) -> Any:
        values = list(args[0]) if len(args) == 1 else args
        if named.get("key") or not any(isinstance(x, Symbolic) for x in values):
            return original(values, **named)
        if not all(map(is_number, values)) or is_layout(asking_frame()):
            return original(values)
        return functools.reduce(functools.partial(apply, original.__name__), values)

    return stand_in


def _length(x: Any, /, original: Any = len) -> Any:
    return x._spec.shape[0] if isinstance(x, TensorData) and x._spec.ndim else original(x)


def _index(x: Any, /, original: Any = operator.index) -> Any:
    if state.exporting and not isinstance(x, int):
        number = _number(x)
        x = number if isinstance(number, Symbolic) else x
    return x if isinstance(x, Symbolic) and isinstance(x, int) else original(x)


def _logarithm(x: Any, base: Any = None) -> Any:
    return apply("log", x) if base is None else apply("log", x) / apply("log", base)


def _class_for(original: type, call: Callable[..., Any]) -> type:
    """A class that has the instances of the original, and calls ``call`` to make one."""
    behaviour = {
        "__call__": lambda cls, *args, **named: call(*args, **named),
        "__instancecheck__": lambda cls, x: isinstance(x, original),
        "__subclasscheck__": lambda cls, x: issubclass(x, original),
        "__eq__": lambda cls, x: x is cls or x is original,
        "__hash__": lambda cls: hash(original),
    }
    kind = type("StandIn", (type,), behaviour)
    made: type = kind(original.__name__, (original,), {"dtype": np.dtype(original)})
    return made


def _type_of(*args: Any) -> Any:
    found: Any = args[0].__class__ if isinstance(args[0], Symbolic) else type(*args)
    return _CLASSES.get(found.__name__) if found in (int, float) else found


_ON_SYMBOLS: dict[Any, Callable[..., Any]] = {
    math.log: _logarithm,
    math.log2: lambda x: _logarithm(x, 2),
    math.log10: lambda x: _logarithm(x, 10),
    math.pow: functools.partial(apply, "pow"),
    math.isqrt: lambda x: apply("floor", apply("sqrt", x)),
    math.isfinite: lambda x, original=math.isfinite: original(hint_of(x)),
    **{getattr(math, op): functools.partial(apply, op) for op in "sqrt exp sin cos tanh".split()},
}
_STAND_INS |= {original: _for_symbols(original, new) for original, new in _ON_SYMBOLS.items()}
_STAND_INS |= {min: _extreme(min), max: _extreme(max), len: _length, operator.index: _index}
_CLASSES = {
    "int": _class_for(int, _for_symbols(int, math.trunc)),
    "float": _class_for(float, _for_symbols(float, lambda x: x * 1.0)),
    "type": _class_for(type, _type_of),  # so that `type(1) is int` stays true
}


@contextmanager
def standing_in(namespaces: Iterable[dict[str, Any]]) -> Iterator[None]:
    """Replaces the functions everywhere, and the classes only in these modules' globals."""
    changes = []
    for namespace in namespaces:
        changes += [(namespace, key, new) for key, new in _CLASSES.items() if key not in namespace]
        changes += _functions_in(namespace)
    for module in (builtins, math, operator):
        changes += _functions_in(vars(module))
    before = [(namespace, key, namespace.get(key, _ABSENT)) for namespace, key, _ in changes]
    try:
        for namespace, key, new in changes:
            namespace[key] = new
        yield
    finally:
        for namespace, key, old in before:
            if old is _ABSENT:
                namespace.pop(key, None)
            else:
                namespace[key] = old


def _functions_in(namespace: dict[str, Any]) -> list[tuple[dict[str, Any], str, Any]]:
    built_in = [(key, x) for key, x in namespace.items() if type(x) is type(abs)]
    return [(namespace, key, _STAND_INS[x]) for key, x in built_in if x in _STAND_INS]
