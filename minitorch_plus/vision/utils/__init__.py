"""Batches of images as one picture."""

from ._grid import make_grid, save_image

__all__ = ["make_grid", "save_image"]
