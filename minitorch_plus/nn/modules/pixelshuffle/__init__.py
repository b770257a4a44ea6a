"""The pixelshuffle layers."""

from .pixel_shuffle import PixelShuffle
from .pixel_unshuffle import PixelUnshuffle

__all__ = ["PixelShuffle", "PixelUnshuffle"]
