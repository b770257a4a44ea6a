"""The older spellings of ``amp``, for the GPU."""

from collections.abc import Callable
from typing import Any

from ... import _exports, amp
from ..._core.dtype import dtype
from .autocast_mode import autocast
from .grad_scaler import GradScaler

__all__ = ["GradScaler", "autocast", "custom_bwd", "custom_fwd"]


def custom_fwd(fwd: Callable[..., Any] | None = None, *, cast_inputs: dtype | None = None) -> Any:
    """``amp.custom_fwd`` for ``"cuda"``."""
    return amp.custom_fwd(fwd, device_type="cuda", cast_inputs=cast_inputs)


def custom_bwd(bwd: Callable[..., Any]) -> Any:
    """``amp.custom_bwd`` for ``"cuda"``."""
    return amp.custom_bwd(bwd, device_type="cuda")


_exports.publish(__name__)
