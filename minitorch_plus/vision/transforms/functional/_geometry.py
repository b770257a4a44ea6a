"""Transforms that move pixels."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .... import Tensor, float32, float64, from_numpy, iinfo
from ....nn import functional as F
from ..._pillow import Image, pillow
from ..interpolation_mode import InterpolationMode
from ._sizes import Sizes, get_dimensions, height_and_width, lengths

_PADDING_MODES = ("constant", "edge", "reflect", "symmetric")


def resize(
    img: Image,
    size: Sizes,
    interpolation: InterpolationMode | int = InterpolationMode.BILINEAR,
    max_size: int | None = None,
    antialias: bool | None = True,
) -> Image:
    """The image at another size.

    Args:
        img: A PIL image or a tensor.
        size: ``(height, width)``, or the length of the shorter side, which keeps the proportions.
        interpolation: The filter.
        max_size: A limit on the longer side, when ``size`` is one number.
        antialias: Whether a tensor is smoothed as it shrinks. A PIL image always is.
    """
    mode = InterpolationMode._of(interpolation)
    _, *old = get_dimensions(img)
    new = _resized(old, lengths(size, "size"), max_size)
    if new == old:
        return img
    if not isinstance(img, Tensor):
        return img.resize((new[1], new[0]), mode._for_pillow)
    batch = img.reshape(-1, 1, *old).to(float64 if img.dtype is float64 else float32)
    smooth = bool(antialias) and mode.value in ("bilinear", "bicubic")
    result = F.interpolate(batch, new, mode=mode.value, antialias=smooth)
    if not img.is_floating_point():
        result = result.round()
        if mode is InterpolationMode.BICUBIC:  # the only filter that overshoots
            result = result.clamp(iinfo(img.dtype).min, iinfo(img.dtype).max)
    return result.to(img.dtype).reshape(*img.shape[:-2], *new)


def pad(img: Image, padding: Sizes, fill: Any = 0, padding_mode: str = "constant") -> Image:
    """The image with a border. A negative width crops.

    Args:
        img: A PIL image or a tensor.
        padding: One width, ``(horizontal, vertical)`` or ``(left, top, right, bottom)``.
        fill: The value of a constant border; for a PIL image, also one for each channel.
        padding_mode: ``"constant"``, ``"edge"``, ``"reflect"``, or ``"symmetric"``, which is a
            reflection that repeats the edge.
    """
    channels, height, width = get_dimensions(img)
    left, top, right, bottom = (lengths(padding, "padding", (1, 2, 4)) * 4)[:4]
    if padding_mode not in _PADDING_MODES:
        raise ValueError(f"padding_mode should be one of {_PADDING_MODES}, not {padding_mode!r}")
    size = (left + width + right, top + height + bottom)
    if padding_mode != "constant":
        rows = _sources(height, top, bottom, padding_mode)
        columns = _sources(width, left, right, padding_mode)
        if isinstance(img, Tensor):
            return img[..., from_numpy(rows)[:, None], from_numpy(columns)]
        result = img.crop((0, 0, *size))  # keeps the mode and the palette
        result.paste(
            pillow().frombytes(
                img.mode,
                size,
                np.asarray(img)[rows][:, columns].tobytes(),
                "raw",
                "1;8" if img.mode == "1" else img.mode,
            )
        )
        return result
    if isinstance(img, Tensor):
        return F.pad(img, (left, right, top, bottom), value=fill)
    colour = list(fill) if isinstance(fill, Sequence) else [fill]
    if len(colour) not in (1, channels):
        raise ValueError(f"fill {fill} doesn't fit an image of {channels} channels")
    colour = [c if img.mode == "F" else int(c) for c in colour] * (channels // len(colour))
    result = img.crop((0, 0, *size))  # keeps the mode and the palette
    # Given a number, `paste` would put its low byte in both bytes of a 16-bit pixel.
    result.paste(pillow().new(img.mode, size, tuple(colour) if channels > 1 else colour[0]))
    result.paste(img, (left, top))
    return result


def crop(img: Image, top: int, left: int, height: int, width: int) -> Image:
    """A rectangle of the image. What lies outside the image is zero."""
    _, rows, columns = get_dimensions(img)
    bottom, right = top + height, left + width
    if not isinstance(img, Tensor):
        return img.crop((left, top, right, bottom))
    border = [max(excess, 0) for excess in (-left, -top, right - columns, bottom - rows)]
    if any(border):
        img, top, left = pad(img, border), max(top, 0), max(left, 0)
    return img[..., top : top + height, left : left + width]


def center_crop(img: Image, output_size: Sizes) -> Image:
    """The middle of the image, which is padded with zeros if it is too small."""
    _, *old = get_dimensions(img)
    new = height_and_width(output_size)
    top, left = (
        round((a - b) / 2) if a >= b else -((b - a) // 2) for a, b in zip(old, new, strict=True)
    )
    return crop(img, top, left, *new)


def resized_crop(
    img: Image,
    top: int,
    left: int,
    height: int,
    width: int,
    size: Sizes,
    interpolation: InterpolationMode | int = InterpolationMode.BILINEAR,
    antialias: bool | None = True,
) -> Image:
    """``crop``, then ``resize``."""
    return resize(crop(img, top, left, height, width), size, interpolation, antialias=antialias)


def hflip(img: Image) -> Image:
    """The image with left and right exchanged."""
    get_dimensions(img)
    if isinstance(img, Tensor):
        return img.flip(-1)
    return img.transpose(pillow().Transpose.FLIP_LEFT_RIGHT)


def vflip(img: Image) -> Image:
    """The image upside down."""
    get_dimensions(img)
    if isinstance(img, Tensor):
        return img.flip(-2)
    return img.transpose(pillow().Transpose.FLIP_TOP_BOTTOM)


def _resized(old: list[int], size: list[int], max_size: int | None) -> list[int]:
    if max_size is not None and (len(size) == 2 or max_size <= size[0]):
        raise ValueError(f"max_size {max_size} needs size to be one smaller number, not {size}")
    if len(size) == 2:
        return size
    short, long = size[0], int(size[0] * max(old) / min(old))
    if max_size is not None and long > max_size:
        short, long = int(max_size * short / long), max_size
    return [long, short] if old[1] <= old[0] else [short, long]


def _sources(length: int, before: int, after: int, mode: Any) -> Any:
    """For each row or column of the padded image, the one that it copies."""
    kept = np.arange(max(-before, 0), length + min(after, 0))
    return np.pad(kept, (max(before, 0), max(after, 0)), mode)
