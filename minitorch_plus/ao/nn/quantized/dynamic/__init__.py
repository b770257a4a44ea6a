"""Layers that take and give floats, and quantise each input by its own range."""

from ._linear import Linear

__all__ = ["Linear"]
