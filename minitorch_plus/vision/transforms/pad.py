"""A border."""

from typing import Any

from .._pillow import Image
from . import functional as F
from ._image_transform import ImageTransform
from .functional._sizes import Sizes


class Pad(ImageTransform):
    """Adds a border; see ``functional.pad``."""

    _shown = ("padding", "fill", "padding_mode")

    def __init__(self, padding: Sizes, fill: Any = 0, padding_mode: str = "constant") -> None:
        super().__init__()
        self.padding = padding
        self.fill = fill
        self.padding_mode = padding_mode

    def forward(self, img: Image) -> Image:
        return F.pad(img, self.padding, self.fill, self.padding_mode)
