"""The Euclidean norm of several tensors together, which gradient clipping takes at every step."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..._core import CPU, Array, Spec
from ..._core.dtypes import float32, float64
from ..._dispatch import Primitive, Tensor, bind
from ..._kernels.reference.moments import sum_of_squares


class JointNorm(Primitive):
    differentiable = False

    def infer(self, *specs: Spec) -> Spec:
        return specs[0].like(())

    def forward(self, *arrays: Array) -> Array:
        return np.sqrt(sum(map(sum_of_squares, arrays))).astype(arrays[0].dtype)


def joint_norm(tensors: Sequence[Tensor]) -> Tensor | None:
    """The norm, with no history; None unless all are dense on the CPU, in float32 or float64."""
    kind = tensors[0]._dtype if tensors else None
    if kind is not float32 and kind is not float64:
        return None
    if any(t._dtype is not kind or t._device is not CPU or t._spec.form for t in tensors):
        return None
    return bind(JointNorm(), *tensors)
