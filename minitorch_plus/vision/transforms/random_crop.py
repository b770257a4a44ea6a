"""A crop at a random place."""

from typing import Any

from ... import randint
from .._pillow import Image
from . import functional as F
from ._image_transform import ImageTransform
from .functional._sizes import Sizes, height_and_width


class RandomCrop(ImageTransform):
    """Crops to ``size`` at a random place.

    Args:
        size: ``(height, width)``, or the side of a square.
        padding: A border to add first, as for ``Pad``.
        pad_if_needed: Whether an image that is too small is padded, on both sides.
        fill: As for ``Pad``.
        padding_mode: As for ``Pad``.
    """

    _shown = ("size", "padding")

    def __init__(
        self,
        size: Sizes,
        padding: Sizes | None = None,
        pad_if_needed: bool = False,
        fill: Any = 0,
        padding_mode: str = "constant",
    ) -> None:
        super().__init__()
        self.size = height_and_width(size)
        self.padding, self.pad_if_needed = padding, pad_if_needed
        self.fill, self.padding_mode = fill, padding_mode

    @staticmethod
    def get_params(img: Image, output_size: tuple[int, int]) -> tuple[int, int, int, int]:
        """Draws the ``(top, left, height, width)`` of a crop."""
        _, *size = F.get_dimensions(img)
        spare = [have - need for have, need in zip(size, output_size, strict=True)]
        if min(spare) < 0:
            raise ValueError(f"the crop {output_size} is larger than the image {tuple(size)}")
        top, left = [int(randint(0, n + 1, (1,))) for n in spare] if any(spare) else spare
        return top, left, output_size[0], output_size[1]

    def forward(self, img: Image) -> Image:
        if self.padding is not None:
            img = F.pad(img, self.padding, self.fill, self.padding_mode)
        if self.pad_if_needed:
            _, height, width = F.get_dimensions(img)
            lacking = max(self.size[1] - width, 0), max(self.size[0] - height, 0)
            img = F.pad(img, lacking, self.fill, self.padding_mode)
        return F.crop(img, *self.get_params(img, self.size))
