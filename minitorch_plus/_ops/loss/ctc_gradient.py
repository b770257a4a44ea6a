"""The gradient of the CTC loss. As in PyTorch, differentiating it again is an error."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..._core import Array
from ..._dispatch.adapter import Op
from ..._kernels.reference.ctc import ctc_backward


class CtcGradient(Op):
    def __init__(self, kept: Sequence[Array], zero_infinity: bool) -> None:
        self.states, self.steps, self.lengths, self.losses, self.reached = kept
        self.zero_infinity = zero_infinity

    def forward(self, log_probs: Array, grad: Array) -> Array:
        result = ctc_backward(
            log_probs, self.states, self.steps, self.lengths, self.losses, self.reached
        )
        if self.zero_infinity:
            result[:, np.isinf(self.losses)] = 0
        return result * grad[:, None]
