"""The older name of ``ao.nn.quantized``."""

from . import dynamic

__all__ = ["dynamic"]
