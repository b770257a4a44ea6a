"""Runs kernels on a chosen GPU."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .arrays import quiet
from .gpu import activate


class GpuContext:
    """What ``quiet`` is for the host: ``context().run(kernel, *arrays)`` works for both."""

    def __init__(self, index: int) -> None:
        self.index = index

    def __call__(self) -> GpuContext:
        return self

    def run(self, kernel: Callable[..., Any], *args: Any) -> Any:
        """Calls a kernel with this GPU as CuPy's current device."""
        activate(self.index)
        return quiet().run(kernel, *args)
