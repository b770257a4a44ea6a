"""The update of running statistics."""

from __future__ import annotations

from typing import Any

from ..._core import Array
from ..._dispatch import Batch, Kernel, Write, folding
from ..._dispatch.primitive import marked
from ..._kernels.reference.normalization import move_average


class Track(Write):
    writes = (0, 1)
    differentiable = widens = versioned = False

    def jvp(self, *args: Any) -> None:
        """Running statistics are no function of the batch, as far as derivatives go."""

    def batch(self, batch: Batch) -> Any:
        if not all(x.is_contiguous() for x in batch.operands[:2]):
            return NotImplemented
        return folding(self, batch)

    def kernel(self, *operands: Any) -> Kernel:
        return marked(self.forward, launches_once=True, numbers_vary=False)

    def forward(self, running_mean: Array, running_var: Array, *batch: Any) -> None:
        mean, variance, correction, momentum = batch
        move_average(running_mean, mean, 1.0, momentum)
        move_average(running_var, variance, correction, momentum)
