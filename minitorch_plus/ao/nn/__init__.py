"""Layers that stand in for those of ``nn``."""

from . import quantized

__all__ = ["quantized"]
