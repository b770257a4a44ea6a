"""Where a tensor's elements lie in a block of memory."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, Spec
from ..._core.storage import strided_view
from ..._core.strides import may_overlap_itself
from ..._kernels.reference.copying import copy_into
from ..._kernels.reference.scatter import add_at


class Region(NamedTuple):
    """The geometry of a view, in bytes, so that ``real`` and ``imag`` are regions too."""

    spec: Spec
    offset: int = 0

    @property
    def overlaps(self) -> bool:
        return may_overlap_itself(self.spec.shape, self.spec.strides)

    def within(self, block: Array) -> Array:
        """The region of a flat uint8 array."""
        spec, offset = self
        return strided_view(block, spec.dtype._numpy, spec.shape, spec.strides, offset)

    def fill(self, block: Array, values: Array, xp: Any) -> None:
        """Puts values in a zeroed block, summing those that share an address."""
        if not self.overlaps:
            copy_into(self.within(block), values)
            return
        spec, size = self.spec, self.spec.itemsize
        count, steps = spec.span // size, [step // size * 8 for step in spec.strides]
        numbers = xp.arange(count, dtype=np.int64)
        places = strided_view(numbers, numbers.dtype, spec.shape, steps, 0)
        add_at(Region(spec.like((count,)), self.offset).within(block), (places,), values)
