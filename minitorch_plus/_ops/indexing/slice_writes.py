"""Writes whole slices of one dimension."""

from __future__ import annotations

from ..._core import Number, dtypes
from ..._dispatch import Tensor, is_tensor, public
from ..._dispatch.graph.writes import check_distinct
from ..._kernels.reference import indexing
from ..arguments import Operand, fill_number, wrap_dim
from ..copying.copy import row_major_copy
from ..forms import deliver_uncast
from ..value_check import check_values
from .checks import require_apart, require_same_dtype, require_vector_index, with_a_dim
from .index_put import index_put_


def slice_operands(
    input: Tensor, dim: int, index: Tensor, source: Tensor, name: str
) -> tuple[Tensor, int, Tensor, Tensor]:
    """The arguments, with at least one dimension, once ``source`` has a slice for each index."""
    dim, index = wrap_dim(dim, input.ndim), require_vector_index(index, name)
    require_same_dtype(input, source, name)
    require_apart(input, index, source)
    target, source = with_a_dim(input), with_a_dim(source)
    shape, offered = target._spec.shape, source._spec.shape
    wanted = (*shape[:dim], index._spec.size, *shape[dim + 1 :])
    if offered != wanted:
        miscounted = len(offered) != len(shape) or offered[dim] != wanted[dim]
        raise (IndexError if miscounted and name == "index_copy" else RuntimeError)(
            f"{name}(): {wanted[dim]} indices into dimension {dim} of shape {list(shape)} need a "
            f"source of shape {list(wanted)}, not {list(offered)}"
        )
    check_values(indexing.check_bounds, index, shape[dim], dim)
    return target, dim, index, source


@public
def index_add_(
    input: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Number = 1
) -> Tensor:
    """Like ``index_add``, but overwrites its input and returns it."""
    target, dim, index, source = slice_operands(input, dim, index, source, "index_add")
    if alpha != 1:
        source = source * fill_number(alpha, source._dtype)
    index_put_(target, [*[None] * dim, index], source, accumulate=True)
    return input


@public
def index_add(
    input: Tensor,
    dim: int,
    index: Tensor,
    source: Tensor,
    *,
    alpha: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """Adds ``alpha`` times slice ``i`` of ``source`` to slice ``index[i]``, along ``dim``.

    Args:
        input: The tensor to start from. The result is a copy, of the same shape.
        index: A vector of positions. Repeats add up.
        source: Shaped like the input, but for ``len(index)`` along ``dim``.
        alpha: A factor for ``source``.

    Example:
        >>> rows = torch.tensor([[1.0, 2.0], [3.0, 4.0]])
        >>> torch.zeros(2, 2).index_add(0, torch.tensor([1, 1]), rows)
        tensor([[0., 0.],
                [4., 6.]])
    """
    return deliver_uncast(index_add_(row_major_copy(input), dim, index, source, alpha=alpha), out)


@public
def index_copy_(input: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    """Like ``index_copy``, but overwrites its input and returns it."""
    target, dim, index, source = slice_operands(input, dim, index, source, "index_copy")
    check_distinct(input._spec)
    index_put_(target, [*[None] * dim, index], source)
    return input


@public
def index_copy(
    input: Tensor, dim: int, index: Tensor, source: Tensor, *, out: Tensor | None = None
) -> Tensor:
    """Replaces slice ``index[i]`` with slice ``i`` of ``source``, along ``dim``.

    Args:
        input: The tensor to start from. The result is a copy, of the same shape.
        index: A vector of positions, as int64.
        source: Shaped like the input, but for ``len(index)`` along ``dim``.

    Example:
        >>> torch.zeros(4).index_copy(0, torch.tensor([3, 0]), torch.tensor([7.0, 8.0]))
        tensor([8., 0., 0., 7.])
    """
    return deliver_uncast(index_copy_(row_major_copy(input), dim, index, source), out)


@public
def index_fill_(input: Tensor, dim: int, index: Tensor, value: Operand) -> Tensor:
    """Like ``index_fill``, but overwrites its input and returns it."""
    dim, index = wrap_dim(dim, input.ndim), require_vector_index(index, "index_fill")
    if isinstance(value, complex) and not input._dtype.is_complex:
        raise RuntimeError(f"index_fill can't convert the complex Scalar {value} to {input.dtype}")
    if not is_tensor(value):
        value = input.new_full((), value)
    elif value.ndim:
        raise RuntimeError(f"index_fill takes a 0-dimension value, not shape {list(value.shape)}")
    elif value.requires_grad and input.ndim:  # a slice that is named twice counts once
        named = index.new_zeros(input.shape[dim], dtype=dtypes.bool_)
        index = named.index_fill_(0, index, True)
    index_put_(with_a_dim(input), [*[None] * dim, index], value)
    return input


@public
def index_fill(input: Tensor, dim: int, index: Tensor, value: Operand) -> Tensor:
    """Sets the slices of ``dim`` at ``index`` to a number or a 0-d tensor.

    Example:
        >>> torch.zeros(4).index_fill(0, torch.tensor([0, 2]), 7.0)
        tensor([7., 0., 7., 0.])
    """
    return index_fill_(input.clone(), dim, index, value)
