"""The poolings of regions that are linear: bin ``(i, j)`` is ``down[i] @ image @ across[j]``.

Each region is multiplied only with the window that its weights reach, channels last. In the
position-sensitive (``ps``) forms, every bin has channels of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

from ..._core import dtypes
from ..._core.iinfo import iinfo
from ..._ops.exports import arange
from ..._tensor import Tensor
from .operands import regions, widened
from .region_bins import averaged, edges_by_axis, sampled

Weigh: TypeAlias = Callable[[Tensor, int, int], Tensor]  # of edges, bins and pixels
Bins: TypeAlias = tuple[int, int]


def _windows(
    images: Tensor, rois: Tensor, scale: float, bins: Bins, weigh: Weigh
) -> Iterator[tuple[int, Tensor, Tensor, Tensor]]:
    """Each region's number, its window of ``(N, H, W, C)``, and its weights down and across."""
    down, across = map(weigh, edges_by_axis(rois, scale), bins, images.shape[1:3])
    places = zip(rois[:, 0].long().tolist(), _reach(down), _reach(across), strict=True)
    for k, (image, rows, columns) in enumerate(places):
        yield k, images[image, rows, columns], down[k, :, rows], across[k, :, columns]


def _reach(weights: Tensor) -> list[slice]:
    used = weights.sum(1) > 0
    pixels = arange(used.shape[1], device=used.device)
    firsts, ends = used.byte().argmax(1), ((pixels + 1) * used).amax(1)
    return list(map(slice, firsts.tolist(), ends.tolist()))


def _by_bin(down: Tensor, across: Tensor) -> Tensor:
    """Each pixel's weight in each bin: ``(h, w, 1, bins down, bins across)``."""
    return down.t()[:, None, None, :, None] * across.t()[:, None, None, :]


def _pool(
    name: str, input: Tensor, rois: Tensor, scale: float, bins: Bins, weigh: Weigh, ps: bool
) -> Tensor:
    images, rois = regions(name, input, rois, bins)
    channels, spare = divmod(input.shape[1], bins[0] * bins[1] if ps else 1)
    if spare:
        raise RuntimeError(
            f"{name}: input channels must be a multiple of pooling height * pooling width, "
            f"but got {input.shape[1]} and {list(bins)}"
        )
    output = images.new_empty((len(rois), channels, *bins))
    images = images.permute(0, 2, 3, 1).contiguous()
    for k, window, down, across in _windows(images, rois, scale, bins, weigh):
        if ps:
            output[k] = (window.unflatten(2, output.shape[1:]) * _by_bin(down, across)).sum((0, 1))
        else:
            rows = (down @ window.flatten(1)).view(bins[0], *window.shape[1:])
            output[k] = (across @ rows).permute(2, 0, 1)
    return output.to(input.dtype)


def _spread(
    grad: Tensor, rois: Tensor, scale: float, bins: Bins, weigh: Weigh, ps: bool, *shape: int
) -> Tensor:
    """The transpose of ``_pool``, onto images of this shape."""
    wide, rois = widened("the gradient of a pooling", grad=grad, rois=rois)
    images = wide.new_zeros((shape[0], *shape[2:], shape[1]))
    for k, window, down, across in _windows(images, rois, scale, bins, weigh):
        if ps:
            window += (wide[k] * _by_bin(down, across)).flatten(2)
        else:
            rows = across.t() @ wide[k].permute(1, 2, 0)
            window += (down.t() @ rows.flatten(1)).view(window.shape)
    return images.permute(0, 3, 1, 2).to(grad.dtype).contiguous()


def _with_channels(output: Tensor) -> tuple[Tensor, Tensor]:
    """A position-sensitive result, and the input channel that each of its elements came from."""
    channels = arange(output.shape[1:].numel(), dtype=dtypes.int32, device=output.device)
    return output, channels.view(output.shape[1:]).repeat(len(output), 1, 1, 1)


def roi_align(
    input: Tensor, rois: Tensor, scale: float, height: int, width: int, samples: int, aligned: bool
) -> Tensor:
    """Averages bilinear samples in each bin."""
    weigh = partial(sampled, samples=samples, aligned=aligned)
    return _pool("roi_align", input, rois, scale, (height, width), weigh, False)


def roi_align_backward(
    grad: Tensor, rois: Tensor, scale: float, height: int, width: int, *rest: Any
) -> Tensor:
    """The gradient of the input."""
    *shape, samples, aligned = rest
    weigh = partial(sampled, samples=samples, aligned=aligned)
    return _spread(grad, rois, scale, (height, width), weigh, False, *shape)


def quantized_roi_align(
    input: Tensor,
    rois: Tensor,
    step: float,
    zero: int,
    rois_step: float,
    rois_zero: int,
    *rest: Any,
) -> Tensor:
    """``roi_align`` of the numbers that integers stand for, as integers of the input's scale."""
    real_rois = (rois.float() - rois_zero) * rois_step
    real_rois[:, 0] = real_rois[:, 0].round()
    output = roi_align(input.float() - zero, real_rois, *rest).round() + zero
    return output.clamp(iinfo(input.dtype).min, iinfo(input.dtype).max).to(input.dtype)


def ps_roi_align(
    input: Tensor, rois: Tensor, scale: float, height: int, width: int, samples: int
) -> tuple[Tensor, Tensor]:
    """Averages bilinear samples of each bin's own channels."""
    weigh = partial(sampled, samples=samples, aligned=True)
    return _with_channels(_pool("ps_roi_align", input, rois, scale, (height, width), weigh, True))


def ps_roi_align_backward(
    grad: Tensor, rois: Tensor, channels: Tensor, scale: float, height: int, width: int, *rest: int
) -> Tensor:
    """The gradient of the input."""
    samples, *shape = rest
    weigh = partial(sampled, samples=samples, aligned=True)
    return _spread(grad, rois, scale, (height, width), weigh, True, *shape)


def ps_roi_pool(
    input: Tensor, rois: Tensor, scale: float, height: int, width: int
) -> tuple[Tensor, Tensor]:
    """Averages whole pixels of each bin's own channels."""
    return _with_channels(_pool("ps_roi_pool", input, rois, scale, (height, width), averaged, True))


def ps_roi_pool_backward(
    grad: Tensor, rois: Tensor, channels: Tensor, scale: float, height: int, width: int, *shape: int
) -> Tensor:
    """The gradient of the input."""
    return _spread(grad, rois, scale, (height, width), averaged, True, *shape)
