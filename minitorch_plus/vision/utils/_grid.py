"""Lays images out side by side."""

from __future__ import annotations

import os
from typing import IO, Any

from ... import Tensor, no_grad, stack, uint8
from .._pillow import pillow

_LEAST_RANGE = 1e-5


@no_grad()
def make_grid(
    tensor: Tensor | list[Tensor],
    nrow: int = 8,
    padding: int = 2,
    normalize: bool = False,
    value_range: tuple[float, float] | None = None,
    scale_each: bool = False,
    pad_value: float = 0.0,
) -> Tensor:
    """One ``(C, H, W)`` image that shows a whole batch. Grey images get three channels.

    Args:
        tensor: A batch ``(N, C, H, W)``, a list of images of one size, or one image.
        nrow: How many images a row holds.
        padding: The pixels between and around images. A lone image gets none.
        normalize: Whether to map ``value_range`` to [0, 1].
        value_range: By default, the least and the greatest value.
        scale_each: Whether that default is found for each image by itself.
        pad_value: The value of the padding.

    Example:
        >>> make_grid(torch.ones(2, 1, 1, 1), padding=1)[0]
        tensor([[0., 0., 0., 0., 0.],
                [0., 1., 0., 1., 0.],
                [0., 0., 0., 0., 0.]])
    """
    images = stack(tensor) if isinstance(tensor, list) else tensor
    if not isinstance(images, Tensor):
        raise TypeError(f"tensor or list of tensors expected, got {type(tensor)}")
    if not 2 <= images.ndim <= 4:
        raise ValueError(f"images need 2 to 4 dimensions, not shape {list(images.shape)}")
    if nrow < 1 or padding < 0:
        raise ValueError(f"need nrow >= 1 and padding >= 0, not {nrow} and {padding}")
    images = images[(None,) * (4 - images.ndim)]
    if images.shape[1] == 1:
        images = images.repeat(1, 3, 1, 1)
    if normalize and scale_each:
        images = stack([_stretched(image, value_range) for image in images])
    elif normalize:
        images = _stretched(images, value_range)
    count, channels, height, width = images.shape
    if count == 1:
        return images[0]
    columns = min(nrow, count)
    down, across = height + padding, width + padding
    size = (channels, -(-count // columns) * down + padding, columns * across + padding)
    grid = images.new_full(size, pad_value)
    for index, image in enumerate(images):
        top, left = index // columns * down + padding, index % columns * across + padding
        grid[:, top : top + height, left : left + width] = image
    return grid


def save_image(
    tensor: Tensor | list[Tensor],
    fp: str | os.PathLike[str] | IO[bytes],
    format: str | None = None,
    **kwargs: Any,
) -> None:
    """Saves ``make_grid(tensor, **kwargs)``, with 0 as black and 1 as white.

    The file's extension gives the format, unless ``format`` does.
    """
    levels = (make_grid(tensor, **kwargs).detach() * 255 + 0.5).clamp(0, 255).to(uint8)
    target = os.path.expanduser(fp) if isinstance(fp, str | os.PathLike) else fp
    pillow().fromarray(levels.permute(1, 2, 0).cpu().numpy()).save(target, format=format)


def _stretched(images: Tensor, value_range: tuple[float, float] | None) -> Tensor:
    low, high = value_range or (float(images.min()), float(images.max()))
    return (images.clamp(low, high) - low) / max(high - low, _LEAST_RANGE)
