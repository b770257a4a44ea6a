"""Looks up rows of a table, and reduces them by group."""

from __future__ import annotations

from ..._core import Array, dtypes
from ..._dispatch import Tensor, bind, public
from ..creation.ranges import arange
from ..shaping.cat import cat
from ..shaping.repeat import repeat_interleave
from ..value_check import check_values
from .embedding import check_index_dtype, embedding, limit_norms, padding_row, valid_rows
from .sum_picked_rows import SumPickedRows
from .sum_rows import occurrences


@public
def embedding_bag(
    input: Tensor,
    weight: Tensor,
    offsets: Tensor | None = None,
    max_norm: float | None = None,
    norm_type: float = 2,
    scale_grad_by_freq: bool = False,
    mode: str = "mean",
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> Tensor:
    """The sum, mean or maximum of each bag of rows. See ``nn.EmbeddingBag`` for the options.

    Example:
        >>> F.embedding_bag(torch.tensor([0, 1, 2]), torch.eye(3), torch.tensor([0, 2]))
        tensor([[0.5000, 0.5000, 0.0000],
                [0.0000, 0.0000, 1.0000]])
    """
    _check_options(input, weight, mode, scale_grad_by_freq or sparse, per_sample_weights)
    check_index_dtype(input._spec)
    check_values(valid_rows, input, len(weight), RuntimeError)
    sizes = _bag_sizes(input, offsets, include_last_offset)
    # What follows the last offset, and padding, go to a spare bag at the end.
    count = len(sizes) - (include_last_offset and offsets is not None)
    indices = input.reshape(-1)[: None if len(sizes) else 0]
    bags = repeat_interleave(sizes, output_size=len(indices))
    padding_idx = padding_row(padding_idx, len(weight))
    if max_norm is not None:
        limit_norms(weight.detach(), indices, max_norm, norm_type)
    scales = None if per_sample_weights is None else per_sample_weights.reshape(-1)[: len(bags)]
    if padding_idx is not None:
        bags = bags.masked_fill(indices == padding_idx, count)
        sizes = occurrences(bags, count + 1)
    if mode == "max":
        result = _first_maxima(embedding(indices, weight, padding_idx), bags, len(sizes))
    else:
        if sparse or scale_grad_by_freq:  # only the look-up has such gradients
            weight = embedding(indices, weight, padding_idx, None, 2, scale_grad_by_freq, sparse)
            indices = arange(len(indices), device=indices._device)
        result = bind(SumPickedRows(len(sizes)), weight, indices, bags, scales)
        result = result if mode == "sum" else result / sizes.clamp(min=1)[:, None]
    return result if len(sizes) == count else result[:count].clone()


def _check_options(
    input: Tensor, weight: Tensor, mode: str, special_gradient: bool, factors: Tensor | None
) -> None:
    if weight.ndim != 2:
        raise ValueError(f"weight has to be a 2D Tensor, but has shape {list(weight.shape)}")
    if not weight.is_floating_point():
        raise RuntimeError(f"embedding_bag needs a floating-point weight, not {weight.dtype}")
    if mode not in ("sum", "mean", "max"):
        raise ValueError(f"mode has to be one of sum, mean or max, not {mode!r}")
    if mode == "max" and special_gradient:
        raise ValueError("max mode supports neither sparse nor scale_grad_by_freq")
    if factors is None:
        return
    if factors.shape != input.shape:
        raise ValueError(
            f"per_sample_weights {list(factors.shape)} must have the shape of the input, "
            f"{list(input.shape)}"
        )
    if mode != "sum":
        raise NotImplementedError(f"per_sample_weights needs mode='sum', not {mode!r}")
    if factors._dtype is not weight._dtype:
        raise RuntimeError(f"per_sample_weights is {factors.dtype} but weight is {weight.dtype}")


def _bag_sizes(input: Tensor, offsets: Tensor | None, include_last_offset: bool) -> Tensor:
    if input.ndim == 2 and offsets is None:
        return input.new_full((len(input),), input.shape[1], dtype=dtypes.int64)
    if input.ndim != 1 or offsets is None or offsets.ndim != 1:
        raise ValueError(
            "embedding_bag takes a 2D input without offsets, or a 1D input with 1D offsets, but "
            f"got {list(input.shape)} and {None if offsets is None else list(offsets.shape)}"
        )
    if offsets._dtype not in (dtypes.int64, dtypes.int32):
        raise RuntimeError(f"offsets must be int64 or int32, not {offsets.dtype}")
    if include_last_offset and not len(offsets):
        raise RuntimeError("include_last_offset needs at least one offset")
    edges = cat([offsets.long(), offsets.new_full((1,), len(input), dtype=dtypes.int64)])
    sizes = edges[1:] - edges[:-1]
    check_values(_check_offsets, offsets, sizes, len(input))
    return sizes


def _check_offsets(offsets: Array, sizes: Array, length: int) -> None:
    if len(offsets) and (offsets[0] != 0 or (sizes < 0).any()):
        raise RuntimeError(
            f"offsets must start at 0 and rise to at most the input's length, {length}, "
            f"but are {offsets}"
        )


def _first_maxima(rows: Tensor, bags: Tensor, count: int) -> Tensor:
    """Each bag's maximum by column, taken from the first row that has it; 0 for an empty bag."""
    total, features = rows.shape
    values, owners = rows.detach(), bags[:, None].expand(total, features)
    peaks = values.new_zeros((count, features))
    peaks.scatter_reduce_(0, owners, values, "amax", include_self=False)
    at_peak = (values == peaks[bags]) | values.isnan()
    places = arange(total, device=bags._device)[:, None].where(at_peak, total)
    winners = bags.new_full((count, features), total).scatter_reduce_(0, owners, places, "amin")
    return cat([rows, rows.new_zeros((1, features))]).gather(0, winners)
