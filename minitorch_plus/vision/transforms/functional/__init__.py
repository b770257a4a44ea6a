"""Transforms as functions. An image is a PIL image or a tensor ``(..., C, H, W)``."""

from ..interpolation_mode import InterpolationMode
from ._colour import normalize, rgb_to_grayscale
from ._conversion import pil_to_tensor, to_pil_image, to_tensor
from ._geometry import center_crop, crop, hflip, pad, resize, resized_crop, vflip
from ._sizes import get_dimensions, get_image_num_channels, get_image_size

__all__ = [
    "InterpolationMode",
    "center_crop",
    "crop",
    "get_dimensions",
    "get_image_num_channels",
    "get_image_size",
    "hflip",
    "normalize",
    "pad",
    "pil_to_tensor",
    "resize",
    "resized_crop",
    "rgb_to_grayscale",
    "to_pil_image",
    "to_tensor",
    "vflip",
]
