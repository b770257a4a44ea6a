"""Helpers of PyTorch's distributions, for pyro and gpytorch."""

from __future__ import annotations

from typing import Any

from ...._ops.exports import empty
from ...._tensor import Tensor
from ....distributions._shapes import Shape, sum_last

__all__ = ["_standard_normal", "_sum_rightmost"]


def _standard_normal(shape: Shape, dtype: Any, device: Any) -> Tensor:
    return empty(shape, dtype=dtype, device=device).normal_()


def _sum_rightmost(value: Tensor, dim: int) -> Tensor:
    return sum_last(value, dim)
