"""A crop of random area and shape."""

import math
from collections.abc import Sequence

from ... import empty, randint, tensor
from .._pillow import Image
from . import functional as F
from ._image_transform import ImageTransform
from .functional._sizes import Sizes, height_and_width
from .interpolation_mode import InterpolationMode

_TRIES = 10


class RandomResizedCrop(ImageTransform):
    """Crops a random rectangle, and resizes it.

    Args:
        size: The result's ``(height, width)``, or the side of a square.
        scale: The least and the greatest share of the image's area.
        ratio: The least and the greatest width over height.
        interpolation: As for ``Resize``.
        antialias: As for ``Resize``.
    """

    _shown = ("size", "scale", "ratio", "interpolation", "antialias")

    def __init__(
        self,
        size: Sizes,
        scale: Sequence[float] = (0.08, 1.0),
        ratio: Sequence[float] = (3 / 4, 4 / 3),
        interpolation: InterpolationMode | int = InterpolationMode.BILINEAR,
        antialias: bool | None = True,
    ) -> None:
        super().__init__()
        self.size, self.scale, self.ratio = height_and_width(size), scale, ratio
        self.interpolation, self.antialias = InterpolationMode._of(interpolation), antialias

    @staticmethod
    def get_params(
        img: Image, scale: Sequence[float], ratio: Sequence[float]
    ) -> tuple[int, int, int, int]:
        """Draws a ``(top, left, height, width)``. If ten draws don't fit, it takes the middle."""
        _, rows, columns = F.get_dimensions(img)
        log_ratio = tensor(ratio).log().tolist()
        for _ in range(_TRIES):
            area = rows * columns * float(empty(1).uniform_(*scale))
            aspect = float(empty(1).uniform_(*log_ratio).exp())
            height, width = round(math.sqrt(area / aspect)), round(math.sqrt(area * aspect))
            if 0 < height <= rows and 0 < width <= columns:
                top = int(randint(0, rows - height + 1, (1,)))
                return top, int(randint(0, columns - width + 1, (1,))), height, width
        height = min(rows, round(columns / min(ratio)))
        width = min(columns, round(rows * max(ratio)))
        return (rows - height) // 2, (columns - width) // 2, height, width

    def forward(self, img: Image) -> Image:
        box = self.get_params(img, self.scale, self.ratio)
        return F.resized_crop(img, *box, self.size, self.interpolation, self.antialias)
