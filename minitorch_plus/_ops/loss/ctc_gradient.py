"""The gradient of the CTC loss. As in PyTorch, differentiating it again is an error."""

from __future__ import annotations

import numpy as np

from ..._core import Array, Spec
from ..._dispatch import Primitive
from ..._kernels.reference.ctc import ctc_backward


class CtcGradient(Primitive):
    """After the lengths come the by-products of ``CtcLoss``."""

    zero_infinity: bool

    def infer(self, grad: Spec, log_probs: Spec, *saved: Spec) -> Spec:
        return log_probs.like()

    def forward(self, grad: Array, log_probs: Array, *saved: Array) -> Array:
        steps, lengths, states, losses, reached = saved
        result = ctc_backward(log_probs, states, steps, lengths, losses, reached)
        if self.zero_infinity:
            result[:, np.isinf(losses)] = 0
        return result * grad[:, None]
