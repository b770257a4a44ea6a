"""Reads an image or a volume at given points. Each is a weighted sum of a few pixels."""

from __future__ import annotations

import warnings
from collections.abc import Sequence

from ..._dispatch import Tensor, bind, public
from ..._kernels.reference.interpolation import cubic_far, cubic_near
from ..arguments import int_tuple
from ..creation.ranges import linspace
from ..precision import require_floating, widened
from ..shaping.stack import stack
from ..views.reshape import unshared
from .bilinear_sample import BilinearSample
from .nearest_pixel import read_nearest
from .taps import Taps, linear_taps, read_taps

_MODES = ("bilinear", "nearest", "bicubic")
_PADDINGS = ("zeros", "border", "reflection")


def _brought_inside(position: Tensor, length: int, padding: str, corners: bool) -> Tensor:
    """Where a point beyond the edge reads from."""
    if padding == "zeros":
        return position
    if padding == "reflection" and length > 1:
        edge, span = (0.0, length - 1) if corners else (-0.5, length)
        folded = (position - edge).abs() % (2 * span)
        position = folded.where(folded < span, 2 * span - folded) + edge
    # Unlike clamp, this passes no gradient on the edge itself.
    return position.where(position > 0, 0).where(~(position >= length - 1), length - 1)


def _in_pixels(coordinate: Tensor, length: int, mode: str, padding: str, corners: bool) -> Tensor:
    """Where a point is along one axis. A cubic's taps are brought inside one by one, later."""
    position = (coordinate + 1) * ((length - corners) / 2)
    position = position if corners else position - 0.5
    return position if mode == "bicubic" else _brought_inside(position, length, padding, corners)


def _taps(position: Tensor, length: int, mode: str, padding: str, corners: bool) -> Taps:
    if mode == "bilinear":
        return linear_taps(position)
    left = position.detach().floor()
    past = position - left
    weights = (
        cubic_far(past + 1, -0.75),
        cubic_near(past, -0.75),
        cubic_near(1 - past, -0.75),
        cubic_far(2 - past, -0.75),
    )
    return [
        (_brought_inside(left + offset, length, padding, corners), weight)
        for offset, weight in enumerate(weights, -1)
    ]


def _check(input: Tensor, grid: Tensor, mode: str, padding: str) -> None:
    for name, given, choices in (("mode", mode, _MODES), ("padding_mode", padding, _PADDINGS)):
        if given not in choices:
            raise ValueError(f"grid_sample: {name} must be one of {choices}, not {given!r}")
    require_floating(input, "grid_sample")
    if (
        input.ndim not in (4, 5)
        or grid.ndim != input.ndim
        or (len(grid), grid.shape[-1]) != (len(input), input.ndim - 2)
        or 0 in input.shape[2:]
    ):
        raise RuntimeError(
            "grid_sample: expected a non-empty (N, C, H, W) input with an (N, *, *, 2) grid, or "
            f"the like for volumes, but got shapes {list(input.shape)} and {list(grid.shape)}"
        )
    if grid.dtype is not input.dtype:
        raise RuntimeError(f"grid_sample: the input is {input.dtype}, but the grid is {grid.dtype}")
    if mode == "bicubic" and input.ndim == 5:
        raise RuntimeError("grid_sample: bicubic interpolation only supports 4D input, not 5D")


def _read_corners(align_corners: bool | None) -> bool:
    if align_corners is None:
        warnings.warn(
            "align_corners defaults to False; pass it to silence this warning", stacklevel=4
        )
    return bool(align_corners)


@public
def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = None,
) -> Tensor:
    """Reads ``(N, C, H, W)`` at the points of an ``(N, H_out, W_out, 2)`` grid; or a volume.

    Args:
        input: The images, or ``(N, C, D, H, W)`` volumes. The result is ``(N, C, H_out, W_out)``,
            or the like.
        grid: ``(x, y)`` or ``(x, y, z)`` for each output, from -1 (left, top) to 1.
        mode: ``"bilinear"``, ``"nearest"`` or, for images, ``"bicubic"``.
        padding_mode: What lies beyond the edges: ``"zeros"``, ``"border"`` or ``"reflection"``.
        align_corners: -1 and 1 are the centres of the corner pixels, not their outer edges.

    Example:
        >>> image, centre = torch.tensor([[[[0.0, 1.0], [2.0, 3.0]]]]), torch.zeros(1, 1, 1, 2)
        >>> F.grid_sample(image, centre, align_corners=False).item()
        1.5
    """
    _check(input, grid, mode, padding_mode)
    corners = _read_corners(align_corners)
    images, settings = widened(input), (mode, padding_mode, corners)
    coordinates = reversed(widened(grid).flatten(1, -2).unbind(-1))
    axes = [
        (_in_pixels(at, n, *settings), n)
        for at, n in zip(coordinates, input.shape[2:], strict=True)
    ]
    if mode != "bicubic" and input.ndim == 4:
        values = bind(BilinearSample(mode == "nearest"), images, axes[0][0], axes[1][0])
    elif mode == "nearest":
        values = read_nearest(images, [at for at, _ in axes])
    else:
        values = read_taps(images, [_taps(at, n, *settings) for at, n in axes])
    return unshared(values.view(*input.shape[:2], *grid.shape[1:-1])).to(input.dtype)


@public
def grid_sampler(
    input: Tensor, grid: Tensor, interpolation_mode: int, padding_mode: int, align_corners: bool
) -> Tensor:
    """``nn.functional.grid_sample`` with its modes as numbers, in the order listed there."""
    if interpolation_mode not in range(3) or padding_mode not in range(3):
        raise RuntimeError(
            f"grid_sampler: modes are 0, 1 or 2, not {interpolation_mode} and {padding_mode}"
        )
    return grid_sample(
        input, grid, _MODES[interpolation_mode], _PADDINGS[padding_mode], align_corners
    )


@public
def affine_grid(theta: Tensor, size: Sequence[int], align_corners: bool | None = None) -> Tensor:
    """The grid with which ``grid_sample`` applies affine maps, ``(N, 2, 3)`` or ``(N, 3, 4)``.

    ``size`` is the shape that its result is to have. Give both the same ``align_corners``.
    """
    corners, size = _read_corners(align_corners), int_tuple((size,))
    dims = len(size) - 2
    if dims not in (2, 3):
        raise NotImplementedError(f"affine_grid only supports 4D and 5D sizes, not {list(size)}")
    if not theta.is_floating_point() or theta.shape[1:] != (dims, dims + 1) or min(size) < 1:
        raise ValueError(
            f"affine_grid: expected a positive size and floating-point maps of shape (N, {dims}, "
            f"{dims + 1}), but got size {list(size)} and {theta.dtype} of shape {list(theta.shape)}"
        )
    coordinates = [theta.new_ones(size[2:])]
    for axis, length in enumerate(size[2:]):
        reach = 1 if corners and length > 1 else (length - 1) / length
        line = linspace(-reach, reach, length, dtype=theta.dtype, device=theta.device)
        coordinates.append(line.view(length, *[1] * (dims - axis - 1)).expand(size[2:]))
    points = stack(coordinates[::-1], -1).view(-1, dims + 1)
    return (points @ theta.mT).view(size[0], *size[2:], dims)
