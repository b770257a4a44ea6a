"""Smaller and quicker models: ``ao.quantization``, and the layers that it makes."""

from . import nn, quantization

__all__ = ["nn", "quantization"]
