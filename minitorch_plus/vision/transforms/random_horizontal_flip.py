"""A mirror image, by chance."""

from ... import rand
from .._pillow import Image
from . import functional as F
from ._image_transform import ImageTransform


class RandomHorizontalFlip(ImageTransform):
    """Exchanges left and right with probability ``p``."""

    _shown = ("p",)

    def __init__(self, p: float = 0.5) -> None:
        super().__init__()
        self.p = p

    def forward(self, img: Image) -> Image:
        return F.hflip(img) if rand(1) < self.p else img
