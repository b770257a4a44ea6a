"""Copies in which a tensor, or each of its slices, comes several times."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, overload

from ..._core import UNKNOWN, Array, Shape, Spec, dtypes, namespace
from ..._dispatch import Primitive, Tensor, bind, is_tensor, public, require_tensor
from ..._kernels import allocation
from ..arguments import Sizes, as_int, int_tuple, new_shape, wrap_dim
from ..copying.copy import row_major_copy
from ..creation.ranges import arange
from ..views.reshape import unshared

_SHORT_RUN = 16  # elements: shorter runs are quicker to look up than to copy and to sum


class RepeatedPositions(Primitive):
    """Each position, as many times as its count says."""

    total: int  # or UNKNOWN
    differentiable = False

    def infer(self, counts: Spec) -> Spec:
        return counts.like((self.total,))

    def forward(self, counts: Array) -> Array:
        xp = namespace(counts)
        if counts.size and counts.min() < 0:
            raise RuntimeError(f"repeats can not be negative, but one is {int(counts.min())}")
        # The total is taken in floating point, where it can't wrap round to a small one.
        total = len(allocation.empty((int(counts.sum(dtype=xp.float64)),), counts.dtype, xp))
        if self.total not in (UNKNOWN, total):
            raise RuntimeError(f"Invalid output_size, expected {total}, not {self.total}")
        return xp.arange(counts.size, dtype=counts.dtype).repeat(counts)


def _positions(counts: Tensor, output_size: int | None) -> Tensor:
    if counts._dtype not in (dtypes.int64, dtypes.int32):
        raise NotImplementedError(f"repeats must be int32 or int64, not {counts.dtype}")
    if output_size is not None and as_int(output_size) < 0:
        raise RuntimeError(f"Invalid output_size, {output_size}")
    return bind(RepeatedPositions(UNKNOWN if output_size is None else as_int(output_size)), counts)


def _spread(input: Tensor, gaps: Sequence[int], filled: Sequence[int], shape: Shape) -> Tensor:
    """Views the input as ``gaps``, expands it to ``filled``, and copies that into ``shape``."""
    kept = [dim for dim, size in enumerate(filled) if size != 1]
    spaced = tuple([gaps[dim] for dim in kept])
    leading = spaced == (1,) * (len(spaced) - input.ndim) + input.shape  # expand adds such gaps
    repeated = (input if leading else input.view(spaced)).expand([filled[dim] for dim in kept])
    return unshared(row_major_copy(repeated).view(shape))


def repeat(input: Tensor, *sizes: Sizes, repeats: Sizes | None = None) -> Tensor:
    """Lays copies of the whole tensor side by side, so that each size is multiplied by a count.

    It copies. To repeat a dimension of size 1 for free, use ``Tensor.expand``.

    Args:
        *sizes, repeats: A count for each dimension, as ints or one sequence. Extra ones, at the
            front, add dimensions.

    Example:
        >>> torch.tensor([1, 2]).repeat(2, 3)
        tensor([[1, 2, 1, 2, 1, 2],
                [1, 2, 1, 2, 1, 2]])
    """
    counts = new_shape(sizes if repeats is None else (repeats,))
    if len(counts) < input.ndim:
        raise RuntimeError(
            f"Number of dimensions of repeat dims {list(counts)} can not be smaller than number "
            f"of dimensions of tensor {list(input.shape)}"
        )
    pairs = list(zip(counts, (1,) * (len(counts) - input.ndim) + input.shape, strict=True))
    gaps = [n for _, size in pairs for n in (1, size)]
    return _spread(input, gaps, [n for pair in pairs for n in pair], tuple(map(math.prod, pairs)))


@public
def tile(input: Tensor, *sizes: Sizes, dims: Sizes | None = None) -> Tensor:
    """Lays copies side by side as ``Tensor.repeat`` does, but leading counts may be left out.

    Args:
        input: The tensor to copy.
        *sizes, dims: The counts for the last dimensions, as ints or one sequence.

    Example:
        >>> torch.tensor([[1, 2], [3, 4]]).tile(2)
        tensor([[1, 2, 1, 2],
                [3, 4, 3, 4]])
    """
    counts = int_tuple(sizes if dims is None else (dims,), "dims")
    return repeat(input, (1,) * (input.ndim - len(counts)) + counts)


@overload
def repeat_interleave(
    input: Tensor, repeats: int | Tensor, dim: int | None = None, *, output_size: int | None = None
) -> Tensor: ...
@overload
def repeat_interleave(repeats: Tensor, *, output_size: int | None = None) -> Tensor: ...
@public  # type: ignore[misc]
def repeat_interleave(
    input: Tensor | None = None,
    repeats: int | Tensor | None = None,
    dim: int | None = None,
    *,
    output_size: int | None = None,
) -> Tensor:
    """Repeats each slice of ``dim``, or each element, ``repeats`` times in a row.

    Args:
        input: The tensor. If it is given alone, it holds the counts, and 0, 1, 2 and so on are
            repeated.
        repeats: One count, or a vector with a count for each slice.
        dim: The dimension that grows. Without it, the input is flattened.
        output_size: The resulting length, if you know it. It is checked.

    Example:
        >>> x = torch.tensor([7, 8])
        >>> x.repeat_interleave(2), x.repeat_interleave(torch.tensor([1, 3]))
        (tensor([7, 7, 8, 8]), tensor([7, 8, 8, 8]))
    """
    if input is None or repeats is None:
        counts: Any = repeats if input is None else input
        require_tensor(counts, "repeat_interleave", "repeats")
        if counts.ndim != 1:
            raise RuntimeError(f"repeats must be a vector, not shape {list(counts.shape)}")
        return _positions(counts, output_size)
    if dim is None:
        input, dim = input.flatten(), 0
    size, shape, dim = input.size(dim), input.shape, wrap_dim(dim, input.ndim)
    if is_tensor(repeats):
        if repeats.shape not in ((), (1,), (size,)):
            raise RuntimeError(f"repeats {list(repeats.shape)} must hold 1 or {size} counts")
        result = input.index_select(dim, _positions(repeats.expand(size), output_size))
    else:
        count, before, after = as_int(repeats, "repeats"), shape[:dim], shape[dim + 1 :]
        if count < 0:
            raise RuntimeError(f"Repeats must be non-negative, not {count}")
        exact = count <= 2 or not input._dtype._narrow  # a look-up's gradient rounds at each step
        if 1 < count * math.prod(after) < _SHORT_RUN < math.prod(before) and exact:
            result = input.index_select(dim, arange(size * count, device=input.device) // count)
        else:
            gaps, filled = ((*before, size, n, *after) for n in (1, count))
            result = _spread(input, gaps, filled, (*before, size * count, *after))
    if output_size is not None and output_size != result.shape[dim]:
        raise RuntimeError(f"Invalid output_size, expected {result.shape[dim]}, not {output_size}")
    return result
