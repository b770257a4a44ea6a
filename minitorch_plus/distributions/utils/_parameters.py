"""Parameters in the forms that distributions need."""

from __future__ import annotations

from numbers import Real
from typing import Any

from ..._basics import finfo, get_default_dtype
from ..._ops.exports import broadcast_tensors, tensor
from ..._tensor import Tensor
from .._shapes import Number


def broadcast_all(*values: Number) -> tuple[Tensor, ...]:
    """Tensors of one shape. Numbers take the dtype and the device of the first tensor."""
    for value in values:
        if not isinstance(value, Tensor | Real) and not hasattr(value, "__torch_function__"):
            raise ValueError(f"parameters must be numbers or tensors, not {type(value).__name__}")
    like = next((value for value in values if isinstance(value, Tensor)), None)
    dtype, device = (get_default_dtype(), None) if like is None else (like.dtype, like.device)
    tensors: list[Any] = [
        v if hasattr(v, "__torch_function__") else tensor(v, dtype=dtype, device=device)
        for v in values
    ]
    return tuple(broadcast_tensors(*tensors))


def clamp_probs(probs: Tensor) -> Tensor:
    """Probabilities moved just inside (0, 1), so that their logarithms are finite."""
    eps = finfo(probs.dtype).eps
    return probs.clamp(eps, 1 - eps)


def logits_to_probs(logits: Tensor, is_binary: bool = False) -> Tensor:
    """The sigmoid if ``is_binary``, and otherwise the softmax of the last dimension."""
    return logits.sigmoid() if is_binary else logits.softmax(-1)


def probs_to_logits(probs: Tensor, is_binary: bool = False) -> Tensor:
    """Log odds if ``is_binary``, and otherwise log probabilities."""
    inside = clamp_probs(probs)
    return inside.log() - (-inside).log1p() if is_binary else inside.log()
