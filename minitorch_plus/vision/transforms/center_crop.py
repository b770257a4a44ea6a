"""The middle of an image."""

from .._pillow import Image
from . import functional as F
from ._image_transform import ImageTransform
from .functional._sizes import Sizes, height_and_width


class CenterCrop(ImageTransform):
    """Crops the middle to ``(height, width)`` or a square. A small image is padded with zeros."""

    _shown = ("size",)

    def __init__(self, size: Sizes) -> None:
        super().__init__()
        self.size = height_and_width(size)

    def forward(self, img: Image) -> Image:
        return F.center_crop(img, self.size)
