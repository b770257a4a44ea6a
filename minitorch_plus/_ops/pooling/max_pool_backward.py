"""The gradient of max pooling."""

from __future__ import annotations

import math

from ..._core import Array, Spec
from ..._dispatch import Fused, Tensor, bind, folding, linear_in
from ..._kernels.reference import pooling as kernels
from ..._kernels.reference.window import Window
from ..spatial import resized
from .winner_indices import WinnerIndices


class MaxPoolBackward(Fused):
    window: Window
    widens_on_gpu = False
    launches_once = True
    jvp, batch = linear_in(0), folding

    def infer(self, grad: Spec, winners: Spec) -> Spec:
        return resized(grad, self.window.size)

    def forward(self, grad: Array, winners: Array) -> Array:
        return kernels.max_pool_backward(grad, winners, self.window)

    def decompose(self, grad: Tensor, winners: Tensor) -> Tensor:
        size, first = self.window.size, -len(self.window.size)
        indices = bind(WinnerIndices(self.window), winners).flatten(first)
        planes = grad.new_zeros((*grad.shape[:first], math.prod(size)))
        return planes.scatter_add(-1, indices, grad.flatten(first)).unflatten(-1, size)
