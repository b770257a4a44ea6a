"""Max pooling of regions."""

from __future__ import annotations

from ..._core import dtypes
from ..._ops.exports import arange
from ..._tensor import Tensor
from .operands import regions
from .region_bins import edges_by_axis, whole_pixels


def roi_pool(
    input: Tensor, rois: Tensor, scale: float, height: int, width: int
) -> tuple[Tensor, Tensor]:
    """Each bin's maximum, and its first place in the plane. An empty bin has 0 and -1."""
    images, rois = regions("roi_pool", input, rois, (height, width))
    (rows, no_rows), (columns, no_columns) = map(
        _pixels, edges_by_axis(rois, scale), (height, width), input.shape[2:]
    )
    maxima = input.new_empty((len(rois), input.shape[1], height, width))
    places = maxima.new_empty(maxima.shape, dtype=dtypes.int32)
    planes = images.flatten(2).transpose(1, 2).contiguous()
    for k, image in enumerate(rois[:, 0].long().tolist()):
        pixels = (rows[k][:, None, :, None] * input.shape[3] + columns[k][:, None]).flatten(2)
        values, which = planes[image][pixels].max(2)
        maxima[k], places[k] = values.permute(2, 0, 1), pixels.gather(2, which).permute(2, 0, 1)
    empty = no_rows[:, None, :, None] | no_columns[:, None, None]
    return maxima.masked_fill_(empty, 0), places.masked_fill_(empty, -1)


def _pixels(edges: Tensor, bins: int, length: int) -> tuple[list[Tensor], Tensor]:
    """A table of each region's bins, in which a short one repeats its end; and which are empty."""
    first, end = whole_pixels(edges, bins, 1, length)
    longest = (end - first).amax(1).clamp(min=1).tolist()
    steps = arange(max(longest, default=0), device=edges.device)
    table = (first[..., None] + steps).minimum(end[..., None] - 1).clamp(min=0)
    return [table[k, :, :count] for k, count in enumerate(longest)], end <= first


def roi_pool_backward(grad: Tensor, rois: Tensor, places: Tensor, *settings: int) -> Tensor:
    """The gradient of the input, whose shape is the last four settings."""
    batch, channels, height, width = settings[-4:]
    planes = rois[:, :1].long() * channels + arange(channels, device=grad.device)
    found = places >= 0
    flat = (planes[..., None, None] * (height * width) + places)[found]
    total = grad.new_zeros((batch, channels, height, width))
    total.view(-1).index_add_(0, flat, grad[found])
    return total
