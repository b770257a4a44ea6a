"""Keeps a subclass's own methods and attributes out of the bodies and derivatives of ops.

Those are written with methods and operators, which a subclass may have given another meaning.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from ..._core import TensorData
from .takers import overrides, plain_classes

# The names of `Tensor`'s methods, operators and properties. It fills this in.
tensor_names: set[str] = set()


def shielded(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], kept: int = 0
) -> Callable[[], Any] | None:
    """The call on plain views of the tensors that redefine something, or None if none does.

    The first ``kept`` arguments, and ``out``, are to be changed themselves and not only read.
    """
    originals: dict[int, Any] = {}
    out = kwargs.get("out")

    def plain(value: Any) -> Any:
        if type(value) in (tuple, list):
            return type(value)(map(plain, value))
        if not (isinstance(value, TensorData) and _redefines(value)) or value is out:
            return value
        base: Any = next(cls for cls in type(value).__mro__ if cls in plain_classes)
        view = base.as_subclass(value, base)
        originals[id(view)] = value
        return view

    args = args[:kept] + plain(args[kept:])
    kwargs = {key: value if key == "out" else plain(value) for key, value in kwargs.items()}

    def call() -> Any:
        result = function(*args, **kwargs)
        return originals.get(id(result), result)

    return call if originals else None


def _redefines(tensor: TensorData) -> bool:
    if not overrides(type(tensor)):
        return False
    added = takewhile(lambda cls: cls not in plain_classes, type(tensor).__mro__)
    return any(not tensor_names.isdisjoint(vars(part)) for part in (tensor, *added))
