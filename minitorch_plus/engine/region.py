"""Where an array's elements lie in a block of memory."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Array, Shape, address
from ..core.storage import strided_view
from ..core.strides import may_overlap_itself, span
from ..kernels.reference.copying import copy_into
from ..kernels.reference.scatter import add_at


class Region(NamedTuple):
    """The geometry of a view, in bytes, so that ``real`` and ``imag`` are regions too."""

    shape: Shape
    strides: Shape
    offset: int
    dtype: np.dtype[Any]

    @classmethod
    def of(cls, array: Array, origin: Array) -> Region:
        """Where ``array`` lies, counted from the first element of ``origin``."""
        offset = address(array) - address(origin) if array.size else 0
        return cls(array.shape, array.strides, offset, array.dtype)

    @property
    def end(self) -> int:
        return self.offset + span(self.shape, self.strides, self.dtype.itemsize)

    @property
    def overlaps(self) -> bool:
        return may_overlap_itself(self.shape, self.strides)

    def within(self, block: Array) -> Array:
        """The region of a flat uint8 array."""
        return strided_view(block, self.dtype, self.shape, self.strides, self.offset)

    def fill(self, block: Array, values: Array, xp: Any) -> None:
        """Puts values in a zeroed block, summing those that share an address."""
        if not self.overlaps:
            copy_into(self.within(block), values)
            return
        size = self.dtype.itemsize
        count = (self.end - self.offset) // size
        places = strided_view(
            xp.arange(count),
            np.dtype(np.int64),
            self.shape,
            [s // size * 8 for s in self.strides],
            0,
        )
        add_at(strided_view(block, self.dtype, (count,), (size,), self.offset), (places,), values)
