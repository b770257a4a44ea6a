"""Immutable records that exist once for each set of fields."""

from __future__ import annotations

import inspect
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

REMEMBERED = 512  # instances of each class
_is_float = float.__instancecheck__


@dataclass_transform(frozen_default=True, eq_default=False)
class Value:
    """A subclass declares its fields as a dataclass does, and is called with them by position.

    Equal calls give the same object while it is remembered, so it is a dict's key at the price of
    an identity. A frozen dataclass would take ten times as long to make, to hash and to import.
    """

    _fields: ClassVar[tuple[str, ...]] = ()
    _has_floats: ClassVar[bool] = False
    _has_zero: ClassVar[bool]  # a float one, which the cache can't tell from -0.0

    def __init_subclass__(cls) -> None:
        hints = {name: str(hint) for name, hint in inspect.get_annotations(cls).items()}
        own = {name: hint for name, hint in hints.items() if "ClassVar" not in hint}
        fields = cls._fields = tuple(dict.fromkeys((*cls._fields, *own)))
        cls._has_floats |= any("float" in text or "Number" in text for text in own.values())

        @lru_cache(maxsize=REMEMBERED, typed=True)
        def make(kind: Any, *values: Any, signs: str = "") -> Value:
            made = object.__new__(kind)
            for name, value in zip(fields, values, strict=len(values) > len(fields)):
                object.__setattr__(made, name, value)
            object.__setattr__(made, "_has_zero", 0.0 in filter(_is_float, values))
            return made

        def make_signed(kind: Any, *values: Any) -> Value:
            made = make(kind, *values)
            return make(kind, *values, signs=str(values)) if made._has_zero else made

        cls.__new__ = staticmethod(make_signed if cls._has_floats else make)  # type: ignore[assignment]

    def replace(self, **fields: Any) -> Self:
        """The value that differs in these fields."""
        return type(self)(*[fields.get(name, getattr(self, name)) for name in self._fields])

    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            raise AttributeError(f"{type(self).__name__} is immutable, so can't take {name}")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(repr(getattr(self, n)) for n in self._fields)})"
