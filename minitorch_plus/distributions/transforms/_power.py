"""A power as a transform."""

from __future__ import annotations

from typing import Any

from ..._ops.exports import broadcast_shapes
from ..._tensor import Tensor
from .. import constraints
from .._shapes import Number, Shape
from ..utils import broadcast_all
from ._transform import Transform


class PowerTransform(Transform):
    """``y = x ** exponent``, for positive ``x``."""

    domain = codomain = constraints.positive
    bijective = True
    _settings = ("exponent",)

    def __init__(self, exponent: Number, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        (self.exponent,) = broadcast_all(exponent)

    @property
    def sign(self) -> Any:
        return self.exponent.sign()

    def _call(self, x: Tensor) -> Tensor:
        return x**self.exponent

    def _inverse(self, y: Tensor) -> Tensor:
        return y ** (1 / self.exponent)

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return (self.exponent * y / x).abs().log()

    def forward_shape(self, shape: Shape) -> Shape:
        return broadcast_shapes(shape, self.exponent.shape)

    inverse_shape = forward_shape
