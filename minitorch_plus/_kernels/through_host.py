"""Runs on the host the few kernels that a GPU has no form of."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core import CPU, Array
from .._core.device import device_of
from .transfer import move, to_host

_announced: set[str] = set()


def through_host(name: str, kernel: Callable[..., Any], like: Array, *args: Any) -> Any:
    """``kernel(*args)`` on copies in host memory. The results go to the device of ``like``."""
    where = device_of(like)
    if where is CPU:
        return kernel(*args)
    if name not in _announced:
        _announced.add(name)
        warnings.warn(f"{name} has no GPU kernel, so its data goes through the host", stacklevel=2)
    result = kernel(*(to_host(arg) if type(arg) is type(like) else arg for arg in args))
    if isinstance(result, tuple):
        return tuple(move(np.asarray(part), where) for part in result)
    return move(np.asarray(result), where)
