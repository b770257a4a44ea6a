"""The parameters of a quantised tensor."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..._core import Array, Shape
from ..._core.dtype import QUANTIZED, dtype
from .qscheme import (
    per_channel_affine,
    per_channel_affine_float_qparams,
    per_tensor_affine,
    qscheme,
)


class Quantizer(NamedTuple):
    """Scales and zero points: 0-d arrays, or 1-d ones that run along ``axis``."""

    scales: Array
    zero_points: Array
    axis: int | None = None

    @property
    def scheme(self) -> qscheme:
        if self.axis is None:
            return per_tensor_affine
        fractional = self.zero_points.dtype.kind == "f"
        return per_channel_affine_float_qparams if fractional else per_channel_affine

    def check(self, kind: dtype, shape: Shape) -> None:
        """Raises unless the parameters suit a tensor of this dtype and shape."""
        if kind._category != QUANTIZED:
            raise RuntimeError(f"expected qint8, quint8 or qint32, not {kind}")
        if self.axis is not None:
            if not 0 <= self.axis < len(shape):
                raise RuntimeError(f"channel axis {self.axis} is out of range for {list(shape)}")
            if not self.scales.shape == self.zero_points.shape == (shape[self.axis],):
                raise RuntimeError(
                    f"scales {list(self.scales.shape)} and zero_points "
                    f"{list(self.zero_points.shape)} must each have one value for each of the "
                    f"{shape[self.axis]} channels"
                )
        limits = np.iinfo(kind._numpy)
        outside = self.zero_points[
            (self.zero_points < limits.min) | (self.zero_points > limits.max)
        ]
        if outside.size:
            raise RuntimeError(
                f"zero_point {outside[0]} is outside [{limits.min}, {limits.max}], "
                f"the range of {kind}"
            )

    def aligned(self, ndim: int) -> tuple[Array, Array]:
        """The scales and zero points, shaped to broadcast against the tensor."""
        shape = [self.scales.size if dim == self.axis else 1 for dim in range(ndim)]
        return self.scales.reshape(shape), self.zero_points.reshape(shape)
