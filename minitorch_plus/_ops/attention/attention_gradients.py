"""Attention's fused derivative, for callers that keep the forward results themselves."""

from __future__ import annotations

from typing import Any

from ..._core import Array
from ..._dispatch.adapter import Op
from ..._kernels.reference import attention as kernels


class AttentionGradients(Op):
    differentiable = False

    def __init__(self, scale: float, causal: bool) -> None:
        self.scale, self.causal = scale, causal

    def forward(self, *arrays: Array) -> Any:
        arguments: list[Any] = [*arrays, None, 1.0, self.scale, self.causal]
        return kernels.attention_gradients(*arguments)
