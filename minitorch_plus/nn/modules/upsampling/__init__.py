"""The upsampling layers."""

from .upsample import Upsample
from .upsampling_bilinear2d import UpsamplingBilinear2d
from .upsampling_nearest2d import UpsamplingNearest2d

__all__ = ["Upsample", "UpsamplingBilinear2d", "UpsamplingNearest2d"]
