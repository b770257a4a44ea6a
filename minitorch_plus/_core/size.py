"""A tensor's shape."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable
from typing import Any, Self, SupportsIndex, overload

from .naming import known_as


@known_as("Size")
class Size(tuple[int, ...]):
    """The length of each dimension, as a tuple.

    Example:
        >>> torch.zeros(2, 3).shape
        torch.Size([2, 3])
    """

    __slots__ = ()

    def __new__(cls, lengths: Iterable[SupportsIndex] = (), /) -> Self:
        return tuple.__new__(cls, map(operator.index, lengths))

    def numel(self) -> int:
        """How many elements a tensor of this shape has."""
        return math.prod(self)

    @overload
    def __getitem__(self, key: SupportsIndex) -> int: ...
    @overload
    def __getitem__(self, key: slice) -> Size: ...
    def __getitem__(self, key: Any) -> Any:
        found = tuple.__getitem__(self, key)
        return tuple.__new__(Size, found) if type(key) is slice else found

    def __add__(self, other: tuple[Any, ...]) -> Size:
        return tuple.__new__(Size, tuple(self) + other)

    def __radd__(self, other: tuple[Any, ...]) -> tuple[Any, ...]:
        joined = other + tuple(self)
        return Size(joined) if all(isinstance(n, int) for n in joined) else joined

    def __mul__(self, times: SupportsIndex) -> Size:
        return Size(tuple(self) * times)

    __rmul__ = __mul__

    def __repr__(self) -> str:
        return f"torch.Size({list(self)})"
