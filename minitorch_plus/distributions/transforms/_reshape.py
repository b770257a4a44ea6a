"""A change of shape as a transform."""

from __future__ import annotations

from ..._core.size import Size
from ..._tensor import Tensor
from .. import constraints
from .._shapes import Shape
from ._transform import Transform


class ReshapeTransform(Transform):
    """Reshapes the last dimensions from ``in_shape`` to ``out_shape``."""

    bijective = True
    _settings = ("in_shape", "out_shape")

    def __init__(self, in_shape: Shape, out_shape: Shape, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.in_shape, self.out_shape = Size(in_shape), Size(out_shape)
        if self.in_shape.numel() != self.out_shape.numel():
            raise ValueError(f"{list(in_shape)} and {list(out_shape)} differ in their elements")

    @property
    def domain(self) -> constraints.Constraint:
        """Real values of ``in_shape``."""
        return constraints.independent(constraints.real, len(self.in_shape))

    @property
    def codomain(self) -> constraints.Constraint:
        """Real values of ``out_shape``."""
        return constraints.independent(constraints.real, len(self.out_shape))

    def _call(self, x: Tensor) -> Tensor:
        return x.reshape(x.shape[: x.ndim - len(self.in_shape)] + self.out_shape)

    def _inverse(self, y: Tensor) -> Tensor:
        return y.reshape(y.shape[: y.ndim - len(self.out_shape)] + self.in_shape)

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return x.new_zeros(x.shape[: x.ndim - len(self.in_shape)])

    def forward_shape(self, shape: Shape) -> Shape:
        return _batch_of(shape, self.in_shape) + self.out_shape

    def inverse_shape(self, shape: Shape) -> Shape:
        return _batch_of(shape, self.out_shape) + self.in_shape


def _batch_of(shape: Shape, event: Size) -> Size:
    cut = len(shape) - len(event)
    if cut < 0 or Size(shape[cut:]) != event:
        raise ValueError(f"shape {list(shape)} must end in {list(event)}")
    return Size(shape[:cut])
