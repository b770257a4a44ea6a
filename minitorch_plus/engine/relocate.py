"""The linear map between two regions of one block of memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.arrays import Array, namespace
from ..kernels.allocation import zeros
from ..kernels.reference.copying import copy
from .op import Op
from .region import Region

if TYPE_CHECKING:
    from .._tensor import Tensor


class Relocate(Op):
    """Writes values to one region of a zeroed block, and reads another.

    Every view is such a map from its base, and the derivative swaps the regions. With
    ``erase``, the part of the block that lies in that region is cleared before the read.
    """

    widens = False

    def __init__(self, source: Region, target: Region, erase: Region | None = None) -> None:
        self.source, self.target, self.erase = source, target, erase

    def forward(self, values: Array) -> Array:
        xp = namespace(values)
        start = min(self.source.offset, self.target.offset)
        source, target = (r._replace(offset=r.offset - start) for r in (self.source, self.target))
        block = zeros((max(source.end, target.end),), xp.uint8, xp)
        source.fill(block, values, xp)
        if self.erase is not None:
            self.erase.within(block)[...] = 0
        return copy(target.within(block))

    def backward(self, grad: Tensor) -> Tensor:
        return relocate(grad, self.target, self.source, self.erase)


def relocate(values: Tensor, source: Region, target: Region, erase: Region | None = None) -> Tensor:
    """Applies ``Relocate``."""
    from .apply import apply  # which needs this module, to refresh views

    return apply(Relocate(source, target, erase), values)


def gradient_of_base(grad: Tensor, base: Region, view: Region) -> Tensor:
    """The gradient of a base from that of a view. Elements at one address share it equally."""
    total = relocate(grad, view, base)
    return total / relocate(total.new_ones(base.shape), base, base) if base.overlaps else total
