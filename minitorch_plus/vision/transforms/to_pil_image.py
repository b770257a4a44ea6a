"""Tensors as images."""

from typing import Any

from .._pillow import Image
from . import functional as F
from ._image_transform import ImageTransform


class ToPILImage(ImageTransform):
    """A tensor or an array as a PIL image; see ``functional.to_pil_image``."""

    _shown = ("mode",)

    def __init__(self, mode: str | None = None) -> None:
        super().__init__()
        self.mode = mode

    def forward(self, pic: Any) -> Image:
        return F.to_pil_image(pic, self.mode)
