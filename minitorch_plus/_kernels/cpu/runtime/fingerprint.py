"""Tells what a function would record, without running it.

A fingerprint covers the function's bytecode as it is in memory, and everything that this can
reach: closures, globals, classes, other functions, and the answers of ``host``. Anything that can't
be vouched for, such as a function of the user's, means that there is no fingerprint.
"""

from __future__ import annotations

import enum
import functools
import hashlib
import inspect
import marshal
import opcode
from contextvars import ContextVar
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
from llvmlite import ir

from ..language.trace import Trace
from . import host

_PACKAGE = __name__.partition(".")[0]
# What these do depends only on their arguments and their versions, so their names will do.
_LIBRARIES = frozenset({
    "_functools", "_operator", "abc", "builtins", "cmath", "collections", "contextlib", "copy",
    "dataclasses", "enum", "fractions", "functools", "itertools", "llvmlite", "math", "ml_dtypes",
    "numpy", "operator", "typing",
})  # fmt: skip
_PLAIN = frozenset({type(None), type(...), bool, int, float, complex, str, bytes})
_BOOKKEEPING = frozenset({
    "__annotations__", "__dataclass_fields__", "__dataclass_params__", "__dict__", "__doc__",
    "__orig_bases__", "__parameters__", "__slotnames__", "__weakref__", "_abc_impl",
})  # fmt: skip


def fingerprint(value: object) -> bytes | None:
    """A digest that changes if anything in reach of the value does; None if that can't be told."""
    try:
        return _digest(_describe(value, {}))
    except (LookupError, RecursionError, ValueError):  # unknown, too deep, or an empty closure cell
        return None


def _digest(plain: Any) -> bytes:
    return hashlib.sha256(marshal.dumps(plain, 2)).digest()  # version 2 ignores objects' identity


def _describe(value: Any, seen: dict[int, tuple[int, object]]) -> object:
    """The value as nested lists of plain data, with each object spelt out only once."""
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind in (tuple, list):
        return [kind.__name__, *[_describe(item, seen) for item in value]]
    if id(value) in seen:
        return (seen[id(value)][0],)
    seen[id(value)] = len(seen), value  # held, so that its id is not used again
    return [_describe(part, seen) for part in _parts(value)]


def _parts(value: Any) -> list[Any]:
    """All that an object's behaviour depends on."""
    kind = type(value)
    if isinstance(value, ModuleType):
        raise LookupError(value)  # there is no telling which of its names are used
    if value is ir.Undefined:
        return ["undefined"]
    if isinstance(value, (ir.Type, np.dtype, np.ufunc, range, slice)):
        return [kind.__name__, repr(value)]
    if isinstance(value, (np.ndarray, np.generic)) and not value.dtype.hasobject:
        return [kind, value.dtype, value.shape, value.tobytes()]
    if isinstance(value, (set, frozenset)):
        return [kind, *sorted(value, key=repr)]
    if isinstance(value, tuple):
        return [kind, *value]
    if kind is dict:
        return [kind, *value.items()]
    if kind is functools.partial:
        return [kind, value.func, value.args, value.keywords]
    if kind is MethodType:
        return [kind, value.__func__, value.__self__]
    if kind is ContextVar:
        return [value.name, value.get()]
    if kind is property:
        return [kind, value.fget, value.fset]
    if kind is functools.cached_property:
        return [kind, value.func]
    if isinstance(value, enum.Enum):
        return [kind.__qualname__, value.name, value.value]
    module = getattr(value, "__module__", None) or kind.__module__
    if module == host.__name__ and _takes_nothing(value):
        return [value()]
    if hasattr(value, "__wrapped__") and kind is not FunctionType:
        return [kind, value.__wrapped__]
    library = module.partition(".")[0]
    if library in _LIBRARIES and hasattr(value, "__qualname__"):
        owner = getattr(value, "__self__", None)
        return [module, value.__qualname__, None if isinstance(owner, ModuleType) else owner]
    if library != _PACKAGE:
        raise LookupError(value)
    if kind is FunctionType:
        return _function_parts(value)
    if isinstance(value, type):
        return [value.__qualname__, value.__bases__, *_members(value)]
    if not hasattr(value, "__dict__") or kind.__basicsize__ > Trace.__basicsize__:
        raise LookupError(value)  # it holds more than its attributes
    return [kind, *vars(value).items()]


def _takes_nothing(function: Any) -> bool:
    return not isinstance(function, type) and not inspect.signature(function).parameters


def _members(cls: type) -> list[Any]:
    skipped = set(_BOOKKEEPING)
    if fields := vars(cls).get("_fields"):  # a named tuple, whose other members say the same
        skipped.update(fields, ["__new__"])
    if cls is Trace:
        skipped.add("current")
    return [item for item in vars(cls).items() if item[0] not in skipped]


def _function_parts(function: Any) -> list[Any]:
    digest, names = _read(function.__code__)
    parts = [digest, function.__defaults__, function.__kwdefaults__, *vars(function).items()]
    parts += [cell.cell_contents for cell in function.__closure__ or ()]
    if function.__globals__.get("__name__", "").partition(".")[0] in _LIBRARIES:
        return parts  # a decorator's wrapper
    return parts + _named(function.__globals__, names, ())


def _named(scope: dict[str, Any], names: tuple[str, ...], outer: tuple[Any, ...]) -> list[Any]:
    """What these names mean in a scope, and as attributes of the modules among them."""
    found: list[Any] = []
    for name in names:
        if name in scope:
            if not isinstance(value := scope[name], ModuleType):
                found += name, value
            elif value.__name__.partition(".")[0] not in (_PACKAGE, *_LIBRARIES):
                raise LookupError(value)
            elif value not in outer:
                found += name, value.__name__, *_named(vars(value), names, (*outer, value))
    return found


@functools.cache
def _read(code: CodeType) -> tuple[bytes, tuple[str, ...]]:
    """A digest of code, apart from where it stands, and the names that it looks up."""
    if opcode.opmap["IMPORT_NAME"] in code.co_code[::2]:
        raise LookupError(code)
    inner = [_read(item) for item in code.co_consts if isinstance(item, CodeType)]
    facts = (
        [code.co_code, code.co_exceptiontable, code.co_flags, code.co_argcount],
        [code.co_kwonlyargcount, code.co_names, code.co_varnames, code.co_freevars],
        [None if isinstance(item, CodeType) else item for item in code.co_consts],
        [digest for digest, _ in inner],
    )
    names = {*code.co_names, *(name for _, names in inner for name in names)}
    return _digest(facts), tuple(sorted(names))
