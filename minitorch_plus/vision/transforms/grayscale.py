"""Colour to grey."""

from .._pillow import Image
from . import functional as F
from ._image_transform import ImageTransform


class Grayscale(ImageTransform):
    """The image's luma, in one channel or in three equal ones."""

    _shown = ("num_output_channels",)

    def __init__(self, num_output_channels: int = 1) -> None:
        super().__init__()
        self.num_output_channels = num_output_channels

    def forward(self, img: Image) -> Image:
        return F.rgb_to_grayscale(img, self.num_output_channels)
