"""Whether a product of float32 matrices may round its operands to TF32."""

from __future__ import annotations

import contextvars
from collections.abc import Callable
from typing import Any

from ..._core import Array
from .. import switches

_convolving = contextvars.ContextVar("convolving", default=False)


def as_convolution(run: Callable[..., Array], *args: Any) -> Array:
    """Runs a pass of a convolution, whose products follow a flag of their own."""
    token = _convolving.set(True)
    try:
        return run(*args)
    finally:
        _convolving.reset(token)


def allows_tf32() -> bool:
    """What the flag for the work in hand says."""
    if _convolving.get():
        return switches.convolution_tf32
    return switches.float32_matmul_precision != "highest"
