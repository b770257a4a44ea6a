"""One argument or result in a schema."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable
from numbers import Integral, Number, Real
from typing import Any, NamedTuple

import numpy as np

from .. import _basics
from .._core.device import device
from .._core.dtype import dtype
from .._core.layout import layout
from .._dispatch import is_tensor
from .._ops.random.generator import Generator
from .._tensor import Tensor

REQUIRED: Any = object()
_DECLARATION = re.compile(r"(\w+)(?:\((.*?)\))?((?:\?|\[\d*\])*)(?:\s+(\w+))?\s*(?:=\s*(.+))?")
# For each type, the classes that it takes, and how their values reach a kernel.
_TYPES: dict[str, tuple[Any, Callable[[Any], Any] | None]] = {
    "Tensor": (Tensor, None),
    "int": (Integral, operator.index),
    "SymInt": (Integral, operator.index),
    "float": (Real, float),
    "complex": (Number, complex),
    "bool": (Real, bool),
    "Scalar": (Number, None),
    "str": (str, None),
    "ScalarType": (dtype, None),
    "Device": (device | str, device),
    "Layout": (layout, None),
    "MemoryFormat": (_basics.memory_format, None),
    "Generator": (Generator, None),
    "Any": (object, None),
}


class Argument(NamedTuple):
    """A declaration such as ``Tensor(a!)[]? outs=None``.

    Attributes:
        name: Empty for most results.
        base: The type of an element.
        wrappers: Each ``?`` or ``[]`` after that, the outermost last.
        alias: What is in the parentheses.
        default_value: ``REQUIRED`` if there is none.
        kwarg_only: It comes after the ``*``.
    """

    name: str
    base: str
    wrappers: tuple[str, ...]
    alias: str
    default_value: Any
    kwarg_only: bool

    @classmethod
    def parse(cls, text: str, kwarg_only: bool = False) -> Argument:
        """Reads a declaration."""
        match = _DECLARATION.fullmatch(text.strip())
        if match is None or match[1] not in _TYPES:
            raise RuntimeError(f"can't parse {text!r} in a schema; the types are {list(_TYPES)}")
        base, alias, wrappers, name, default = match.groups("")
        found = cls(
            name, base, (*re.findall(r"\?|\[\d*\]", wrappers),), alias, REQUIRED, kwarg_only
        )
        try:
            return (
                found._replace(default_value=found.convert(_value(default))) if default else found
            )
        except (TypeError, ValueError, SyntaxError):
            raise RuntimeError(f"invalid default value in {text!r}") from None

    @property
    def type(self) -> str:
        return self.base + "".join(self.wrappers)

    @property
    def is_write(self) -> bool:
        return "!" in self.alias

    def convert(self, value: Any) -> Any:
        """The value as a kernel gets it. One of another type raises ``TypeError``."""
        return _converted(value, self.base, self.wrappers)


def _value(text: str) -> Any:
    constant = getattr(_basics, text, None)
    if isinstance(constant, dtype | layout | _basics.memory_format):
        return constant
    return float(text) if text in ("inf", "-inf", "nan") else ast.literal_eval(text)


def _converted(value: Any, base: str, wrappers: tuple[str, ...]) -> Any:
    if not wrappers:
        classes, conversion = _TYPES[base]
        holds_number = is_tensor(value) and value.numel() == 1 and base not in ("Tensor", "Any")
        plain = value.item() if holds_number or isinstance(value, np.generic) else value
        if not isinstance(plain, classes):
            raise TypeError
        return conversion(plain) if conversion else plain
    if wrappers[-1] == "?":
        return None if value is None else _converted(value, base, wrappers[:-1])
    if wrappers[-1] != "[]" and isinstance(value, Number):  # int[2] takes one for both
        value = [value] * int(wrappers[-1][1:-1])
    if not isinstance(value, tuple | list):
        raise TypeError
    return [_converted(item, base, wrappers[:-1]) for item in value]
