"""Softmax as a transform."""

from __future__ import annotations

from ..._tensor import Tensor
from .. import constraints
from ._transform import Transform


class SoftmaxTransform(Transform):
    """``y = softmax(x)`` over the last dimension. It is not one to one."""

    domain = constraints.real_vector
    codomain = constraints.simplex

    def _call(self, x: Tensor) -> Tensor:
        return x.softmax(-1)

    def _inverse(self, y: Tensor) -> Tensor:
        return y.log()
