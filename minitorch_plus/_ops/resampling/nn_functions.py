"""What this family adds to ``nn.functional``."""

from .fold import fold, unfold
from .grid_sample import affine_grid, grid_sample
from .interpolate import interpolate, upsample, upsample_bilinear, upsample_nearest
from .shuffle import channel_shuffle, native_channel_shuffle, pixel_shuffle, pixel_unshuffle

__all__ = [
    "affine_grid",
    "channel_shuffle",
    "fold",
    "grid_sample",
    "interpolate",
    "native_channel_shuffle",
    "pixel_shuffle",
    "pixel_unshuffle",
    "unfold",
    "upsample",
    "upsample_bilinear",
    "upsample_nearest",
]
