"""Images as tensors of their own dtype."""

from ... import Tensor
from .._pillow import Image
from . import functional as F
from ._image_transform import ImageTransform


class PILToTensor(ImageTransform):
    """A PIL image as a ``(C, H, W)`` tensor, with its values as they are."""

    def forward(self, pic: Image) -> Tensor:
        return F.pil_to_tensor(pic)
