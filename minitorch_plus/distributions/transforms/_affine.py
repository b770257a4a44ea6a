"""A shift and a stretch."""

from __future__ import annotations

from typing import Any

from ..._ops.exports import broadcast_shapes
from ..._tensor import Tensor
from .. import constraints
from .._shapes import Number, Shape, sum_last
from ..utils import broadcast_all
from ._transform import Transform


class AffineTransform(Transform):
    """``y = loc + scale * x``. The last ``event_dim`` dimensions count as one value."""

    bijective = True
    _settings = ("loc", "scale", "_event_dim")

    def __init__(self, loc: Number, scale: Number, event_dim: int = 0, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.loc, self.scale, self._event_dim = loc, scale, event_dim

    @property
    def domain(self) -> constraints.Constraint:
        """All real values."""
        real, count = constraints.real, self._event_dim
        return constraints.independent(real, count) if count else real

    codomain = domain

    @property
    def sign(self) -> Any:
        return (
            self.scale.sign()
            if isinstance(self.scale, Tensor)
            else (self.scale > 0) - (self.scale < 0)
        )

    def _call(self, x: Tensor) -> Tensor:
        return self.loc + self.scale * x

    def _inverse(self, y: Tensor) -> Tensor:
        return (y - self.loc) / self.scale

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        each, _ = broadcast_all(self.scale, x)
        return sum_last(each.abs().log(), self._event_dim)

    def forward_shape(self, shape: Shape) -> Shape:
        return broadcast_shapes(shape, *(getattr(p, "shape", ()) for p in (self.loc, self.scale)))

    inverse_shape = forward_shape
