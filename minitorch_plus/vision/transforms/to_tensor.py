"""Images as float tensors."""

from ... import Tensor
from .._pillow import Image
from . import functional as F
from ._image_transform import ImageTransform


class ToTensor(ImageTransform):
    """A PIL image or an ``(H, W, C)`` array as a ``(C, H, W)`` tensor, with bytes put in [0, 1]."""

    def forward(self, pic: Image) -> Tensor:
        return F.to_tensor(pic)
