"""Transforms as functions. An image is a PIL image or a tensor ``(..., C, H, W)``."""

from .... import _exports
from ..interpolation_mode import InterpolationMode as InterpolationMode
from ._colour import normalize as normalize, rgb_to_grayscale as rgb_to_grayscale
from ._conversion import (
    pil_to_tensor as pil_to_tensor,
    to_pil_image as to_pil_image,
    to_tensor as to_tensor,
)
from ._geometry import (
    center_crop as center_crop,
    crop as crop,
    hflip as hflip,
    pad as pad,
    resize as resize,
    resized_crop as resized_crop,
    vflip as vflip,
)
from ._sizes import (
    get_dimensions as get_dimensions,
    get_image_num_channels as get_image_num_channels,
    get_image_size as get_image_size,
)

_exports.publish(__name__)
