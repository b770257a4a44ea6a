"""Standardised channels."""

from collections.abc import Sequence

from ... import Tensor
from . import functional as F
from ._image_transform import ImageTransform


class Normalize(ImageTransform):
    """``(tensor - mean) / std``, with one mean and deviation for each channel or for all."""

    _shown = ("mean", "std")

    def __init__(
        self, mean: Sequence[float] | float, std: Sequence[float] | float, inplace: bool = False
    ) -> None:
        super().__init__()
        self.mean = mean
        self.std = std
        self.inplace = inplace

    def forward(self, tensor: Tensor) -> Tensor:
        return F.normalize(tensor, self.mean, self.std, self.inplace)
