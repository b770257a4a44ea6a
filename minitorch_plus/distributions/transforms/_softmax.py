"""Softmax as a transform."""

from __future__ import annotations

from ..._tensor import Tensor
from .. import constraints
from .._shapes import Shape, require_dims
from ._transform import Transform


class SoftmaxTransform(Transform):
    """``y = softmax(x)`` over the last dimension. It is not one to one."""

    domain = constraints.real_vector
    codomain = constraints.simplex

    def _call(self, x: Tensor) -> Tensor:
        return x.softmax(-1)

    def _inverse(self, y: Tensor) -> Tensor:
        return y.log()

    def forward_shape(self, shape: Shape) -> Shape:
        require_dims(shape, 1)
        return shape

    inverse_shape = forward_shape
