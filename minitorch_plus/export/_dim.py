"""A size that may vary."""

from __future__ import annotations

import math

from ._dim_hint import DimHint


class Dim:
    """A dynamic size. Axes that have the same one are always equally long.

    ``2 * dim + 1`` and the like, with ints, declare sizes that follow it.

    Args:
        name: What the exported file calls it.
        min: The least that it will be.
        max: The most that it will be.

    Attributes:
        DYNAMIC: In place of a ``Dim``, a dynamic size that needs no name.
        AUTO: A size that is dynamic if the model allows it, and else is the example's.
        STATIC: A size that is always the example's, as is any that is not declared.

    Example:
        >>> 2 * torch.export.Dim("length", max=512) + 1
        2*length + 1
    """

    AUTO, DYNAMIC, STATIC = DimHint("AUTO"), DimHint("DYNAMIC"), DimHint("STATIC")

    def __init__(self, name: str, *, min: int | None = None, max: int | None = None) -> None:
        self.__name__, self.min, self.max = name, min or 0, math.inf if max is None else max
        if not 0 <= self.min < self.max:
            raise ValueError(f"Dim {name!r} needs 0 <= min < max, but got {min=} and {max=}")
        self._root, self._scale, self._offset = self, 1, 0

    def __add__(self, other: int) -> Dim:
        return self._derived(1, other)

    def __sub__(self, other: int) -> Dim:
        return self._derived(1, -other if type(other) is int else other)

    def __mul__(self, other: int) -> Dim:
        return self._derived(other, 0)

    __radd__, __rmul__ = __add__, __mul__

    def _derived(self, times: int, plus: int) -> Dim:
        if type(times) is not int or type(plus) is not int or times < 1:
            raise NotImplementedError(
                f"a Dim can only be multiplied by a positive int, and have an int added: "
                f"not {self} * {times!r} + {plus!r}"
            )
        scale, offset = self._scale * times, self._offset * times + plus
        name = f"{scale}*" * (scale != 1) + self._root.__name__
        derived = Dim(name + f" {'+' if offset > 0 else '-'} {abs(offset)}" * (offset != 0))
        derived.min, derived.max = self.min * times + plus, self.max * times + plus
        derived._root, derived._scale, derived._offset = self._root, scale, offset
        return derived

    def __repr__(self) -> str:
        return self.__name__


def dims(*names: str, min: int | None = None, max: int | None = None) -> tuple[Dim, ...]:
    """A ``Dim`` for each name, all with the same range."""
    return tuple([Dim(name, min=min, max=max) for name in names])
