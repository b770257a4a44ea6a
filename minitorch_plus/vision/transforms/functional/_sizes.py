"""The size of an image, and sizes as arguments."""

from collections.abc import Sequence
from typing import TypeAlias

from .... import Tensor
from ..._pillow import Image, is_pil_image

Sizes: TypeAlias = int | Sequence[int]


def get_dimensions(img: Image) -> list[int]:
    """``[channels, height, width]``."""
    if isinstance(img, Tensor):
        if img.ndim < 2:
            raise TypeError(f"a tensor of shape {list(img.shape)} is not an image")
        return [1, *img.shape][-3:]
    if not is_pil_image(img):
        raise TypeError(f"img should be a PIL Image or a Tensor, not {type(img)}")
    return [len(img.getbands()), img.height, img.width]


def get_image_size(img: Image) -> list[int]:
    """``[width, height]``."""
    return get_dimensions(img)[:0:-1]


def get_image_num_channels(img: Image) -> int:
    """The number of channels."""
    return get_dimensions(img)[0]


def lengths(sizes: Sizes, name: str, counts: tuple[int, ...] = (1, 2)) -> list[int]:
    """One number or several, as a list whose length is among ``counts``."""
    values = list(sizes) if isinstance(sizes, Sequence) else [sizes]
    if len(values) not in counts:
        raise ValueError(f"{name} must have {' or '.join(map(str, counts))} values, not {sizes}")
    return [int(value) for value in values]


def height_and_width(size: Sizes) -> tuple[int, int]:
    """A size in which one number means a square."""
    values = lengths(size, "size")
    return values[0], values[-1]
