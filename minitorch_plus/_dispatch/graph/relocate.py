"""The linear map between two regions of one block of memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._core import Array, Spec, namespace
from ..._core.spec import CONJUGATED
from ..._kernels.allocation import zeros
from ..._kernels.reference.copying import copy
from ..batch import Batch
from ..primitive import Primitive
from .region import Region

if TYPE_CHECKING:
    from ..._tensor import Tensor
    from .op_node import OpNode

WIDEST = 16  # bytes in an element


class Relocate(Primitive):
    """Writes values to one region of a zeroed block, and reads another.

    Every view is such a map from its base, and the derivative swaps the regions. With
    ``erase``, the part of the block that lies in that region is cleared before the read.
    """

    source: Region
    target: Region
    erase: Region | None
    widens = False

    def infer(self, values: Spec) -> Spec:
        return self.target.spec.like()

    def forward(self, values: Array) -> Array:
        xp = namespace(values)
        start, stop = self._bounds()
        source, target = (r._replace(offset=r.offset - start) for r in (self.source, self.target))
        block = zeros((stop - start,), xp.uint8, xp)
        source.fill(block, values, xp)
        if self.erase is not None:
            self.erase.within(block)[...] = 0
        return copy(target.within(block))

    def _bounds(self) -> tuple[int, int]:
        regions = self.source, self.target
        return min(r.offset for r in regions), max(r.offset + r.spec.span for r in regions)

    def jvp(self, node: OpNode, tangent: Tensor) -> Tensor:
        return _bind(self, tangent)

    def batch(self, batch: Batch) -> Tensor:
        start, stop = self._bounds()
        step = -((start - stop) // WIDEST) * WIDEST
        regions: list[Any] = [
            r and Region(r.spec.repeated(batch.size, step), r.offset)
            for r in (self.source, self.target, self.erase)
        ]
        return _bind(Relocate(*regions), batch.whole())

    def vjp(self, node: OpNode, grad: Tensor) -> Tensor:
        return _bind(Relocate(self.target, self.source, self.erase), grad)


def _bind(op: Relocate, values: Tensor) -> Tensor:
    from ..bind import bind  # which needs this module, to refresh views

    return bind(op, values)


def relocate(values: Tensor, source: Region, target: Region, erase: Region | None = None) -> Tensor:
    """What the target shows of a block that is zero but where the source shows these values."""
    return _flipped(_bind(Relocate(source, target, erase), _flipped(values, source)), target)


def _flipped(values: Tensor, region: Region) -> Tensor:
    flip = region.spec.flip
    return values if not flip else values.conj_physical() if flip == CONJUGATED else -values


def gradient_of_base(grad: Tensor, base: Region, view: Region) -> Tensor:
    """The gradient of a base from that of a view. Elements at one address share it equally."""
    total = relocate(grad, view, base)
    return total / relocate(total.new_ones(base.spec.shape), base, base) if base.overlaps else total
