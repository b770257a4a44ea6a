"""Layers whose weights are quantised."""

from . import dynamic

__all__ = ["dynamic"]
