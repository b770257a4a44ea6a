"""Transforms of PIL images and of tensors ``(..., C, H, W)``."""

from . import functional
from .center_crop import CenterCrop
from .compose import Compose
from .grayscale import Grayscale
from .interpolation_mode import InterpolationMode
from .lambda_ import Lambda
from .normalize import Normalize
from .pad import Pad
from .pil_to_tensor import PILToTensor
from .random_crop import RandomCrop
from .random_horizontal_flip import RandomHorizontalFlip
from .random_resized_crop import RandomResizedCrop
from .random_vertical_flip import RandomVerticalFlip
from .resize import Resize
from .to_pil_image import ToPILImage
from .to_tensor import ToTensor

__all__ = [
    "CenterCrop",
    "Compose",
    "Grayscale",
    "InterpolationMode",
    "Lambda",
    "Normalize",
    "PILToTensor",
    "Pad",
    "RandomCrop",
    "RandomHorizontalFlip",
    "RandomResizedCrop",
    "RandomVerticalFlip",
    "Resize",
    "ToPILImage",
    "ToTensor",
    "functional",
]
