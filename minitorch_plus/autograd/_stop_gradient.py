"""A step of the graph that passes on no gradient at all."""

from __future__ import annotations

from typing import Any

from .._dispatch import Tensor
from .function import Function


class StopGradient(Function):
    """Unlike with ``detach``, backward still visits the nodes behind it."""

    @staticmethod
    def forward(ctx: Any, x: Tensor) -> Tensor:
        return x

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> None:
        return None
