"""Decorators that let an ``autograd.Function`` work under autocast."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from .._core.dtype import dtype
from .._transforms.autocast_rules import cast_floats
from ._state import get_autocast_dtype, is_autocast_enabled
from .autocast_mode import autocast


def custom_fwd(
    fwd: Callable[..., Any] | None = None, *, device_type: str, cast_inputs: dtype | None = None
) -> Any:
    """Decorates ``forward``, noting the autocast state for ``custom_bwd``.

    Args:
        fwd: The method.
        device_type: Whose autocast state matters.
        cast_inputs: If given, then under autocast the floating-point arguments are cast to it,
            and both passes run with autocast off.
    """
    if fwd is None:
        return functools.partial(custom_fwd, device_type=device_type, cast_inputs=cast_inputs)

    @functools.wraps(fwd)
    def forward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        enabled = is_autocast_enabled(device_type)
        ctx._autocast = get_autocast_dtype(device_type), enabled and cast_inputs is None
        if cast_inputs is None or not enabled:
            return fwd(ctx, *args, **kwargs)
        with autocast(device_type, enabled=False):
            args, kwargs = cast_floats((args, kwargs), device_type, cast_inputs)
            return fwd(ctx, *args, **kwargs)

    return forward


def custom_bwd(bwd: Callable[..., Any] | None = None, *, device_type: str) -> Any:
    """Decorates ``backward``, so that it runs in the autocast state that ``forward`` ran in."""
    if bwd is None:
        return functools.partial(custom_bwd, device_type=device_type)

    @functools.wraps(bwd)
    def backward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        with autocast(device_type, *ctx._autocast):
            return bwd(ctx, *args, **kwargs)

    return backward
