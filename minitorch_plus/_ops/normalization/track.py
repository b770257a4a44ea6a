"""The update of running statistics."""

from __future__ import annotations

from typing import Any

from ..._core import Array
from ..._dispatch import Write
from ..._kernels.reference.normalization import move_average


class Track(Write):
    writes = (0, 1)
    differentiable = widens = versioned = False

    def forward(self, running_mean: Array, running_var: Array, *batch: Any) -> None:
        mean, variance, correction, momentum = batch
        move_average(running_mean, mean, 1.0, momentum)
        move_average(running_var, variance, correction, momentum)
