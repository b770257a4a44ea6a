"""The older name of ``ao.nn.quantized.dynamic``."""

from ...ao.nn.quantized.dynamic import Linear

__all__ = ["Linear"]
