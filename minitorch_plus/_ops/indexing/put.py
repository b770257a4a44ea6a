"""Writes at positions that count through the flattened tensor."""

from __future__ import annotations

from ..._core import dtypes
from ..._core.strides import contiguous_strides
from ..._dispatch import Tensor, public
from ..._dispatch.graph.writes import check_distinct
from ..._kernels.reference import indexing
from ..arguments import Sizes, int_tuple
from ..value_check import check_values
from .checks import require_apart, require_index, require_same_dtype, with_a_dim
from .index_put import index_put_


@public
def unravel_index(indices: Tensor, shape: Sizes) -> tuple[Tensor, ...]:
    """The coordinates, one tensor for each dimension, of flat positions in ``shape``.

    Example:
        >>> [n.item() for n in torch.unravel_index(torch.tensor(5), (2, 3))]
        [1, 2]
    """
    sizes = int_tuple((shape,), "shape")
    if indices._dtype._differentiable or indices._dtype is dtypes.bool_:
        raise TypeError(f"expected 'indices' to be integer dtype, but got {indices.dtype}")
    if min(sizes, default=0) < 0:
        raise ValueError(f"'shape' cannot have negative values, but got {sizes}")
    steps = zip(contiguous_strides(sizes), sizes, strict=True)
    return tuple([indices.long() // stride % size for stride, size in steps])


@public
def put_(input: Tensor, index: Tensor, source: Tensor, accumulate: bool = False) -> Tensor:
    """Like ``put``, but overwrites its input and returns it."""
    require_index(index, "put")
    require_same_dtype(input, source, "put")
    require_apart(input, index, source)
    check_distinct(input._spec)
    if index.numel() != source.numel():
        raise IndexError(
            f"put(): source {list(source.shape)} and index {list(index.shape)} must have the "
            "same number of elements"
        )
    check_values(indexing.check_bounds, index, input.numel(), 0, True)
    if index.numel():
        target = with_a_dim(input)
        places = unravel_index(index.flatten(), target.shape)
        index_put_(target, places, source.flatten(), accumulate)
    return input


@public
def put(input: Tensor, index: Tensor, source: Tensor, accumulate: bool = False) -> Tensor:
    """The reverse of ``take``: a copy with ``source`` at positions of the flattened tensor.

    Args:
        input: The tensor to start from.
        index: The positions, as int64.
        source: One value for each position.
        accumulate: Adds the values to what is there.

    Example:
        >>> torch.zeros(2, 2).put(torch.tensor([0, 3]), torch.tensor([7.0, 8.0]))
        tensor([[7., 0.],
                [0., 8.]])
    """
    return put_(input.clone(), index, source, accumulate)
