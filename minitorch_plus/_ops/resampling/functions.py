"""What this family adds to the package's top level."""

from .grid_sample import affine_grid as affine_grid_generator
from .grid_sample import grid_sampler
from .shuffle import channel_shuffle, native_channel_shuffle, pixel_shuffle, pixel_unshuffle

__all__ = [
    "affine_grid_generator",
    "channel_shuffle",
    "grid_sampler",
    "native_channel_shuffle",
    "pixel_shuffle",
    "pixel_unshuffle",
]
