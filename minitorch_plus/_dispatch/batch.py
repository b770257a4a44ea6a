"""What a primitive's rule for ``vmap`` is given."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .wrapping import is_tensor


class Batch(NamedTuple):
    """The operands of ``size`` calls of one primitive.

    Attributes:
        operands: One that is ``mapped`` holds the examples along a new first dimension. The others
            are the same in every call.
        specs: The operands of one call, as ``infer`` saw them.
        result: What ``infer`` gave.
    """

    size: int
    operands: Sequence[Any]
    mapped: Sequence[bool]
    specs: Sequence[Any]
    result: Any

    def only(self, *places: int) -> bool:
        """Whether no operand is mapped but these."""
        return all(at in places for at, mapped in enumerate(self.mapped) if mapped)

    def whole(self, at: int = 0) -> Any:
        """An operand with a batch dimension, by repetition if need be. A non-tensor is as it is."""
        x = self.operands[at]
        return x if self.mapped[at] or not is_tensor(x) else x.expand(self.size, *x._spec.shape)

    def wholes(self) -> list[Any]:
        return [*map(self.whole, range(len(self.operands)))]

    def folded(self, at: int = 0) -> Any:
        """``whole``, with the batch dimension merged into the next."""
        x = self.whole(at)
        return x.flatten(0, 1) if is_tensor(x) else x

    def aligned(self, at: int, ndim: int) -> Any:
        """An operand, such that it broadcasts against a batch of ``ndim``-dimensional examples."""
        x = self.operands[at]
        missing = ndim - self.specs[at].ndim if self.mapped[at] else 0
        return x[(slice(None), *[None] * missing)] if missing > 0 else x
