"""Switches for convolutions, under the names that PyTorch programs use. cuDNN itself is not used.

Attributes:
    benchmark: Choose each convolution's algorithms by timing them once, and not by rule.
"""

from __future__ import annotations

import sys
from types import ModuleType

from ..kernels.reference.convolution.plan import Plan

__all__ = ["benchmark"]

benchmark: bool


class _Switches(ModuleType):
    @property
    def benchmark(self) -> bool:
        return Plan.benchmark

    @benchmark.setter
    def benchmark(self, value: bool) -> None:
        Plan.benchmark = bool(value)


sys.modules[__name__].__class__ = _Switches
