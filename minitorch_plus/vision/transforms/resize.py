"""A change of size."""

from .._pillow import Image
from . import functional as F
from ._image_transform import ImageTransform
from .functional._sizes import Sizes
from .interpolation_mode import InterpolationMode


class Resize(ImageTransform):
    """Resizes to ``(height, width)``, or by the shorter side; see ``functional.resize``."""

    _shown = ("size", "interpolation", "max_size", "antialias")

    def __init__(
        self,
        size: Sizes,
        interpolation: InterpolationMode | int = InterpolationMode.BILINEAR,
        max_size: int | None = None,
        antialias: bool | None = True,
    ) -> None:
        super().__init__()
        self.size = size
        self.interpolation = InterpolationMode._of(interpolation)
        self.max_size = max_size
        self.antialias = antialias

    def forward(self, img: Image) -> Image:
        return F.resize(img, self.size, self.interpolation, self.max_size, self.antialias)
