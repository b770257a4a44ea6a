"""Copies of a tensor in which the elements of one view are replaced."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..._core.strides import is_expanded
from ..._dispatch import Tensor, public, require_tensor
from ..._dispatch.memory import storage_of
from ..arguments import Operand, as_number, wrap_dim
from ..creation.ranges import arange
from ..forms import deliver


def _embed(input: Tensor, src: Tensor, view: Callable[[Tensor], Tensor]) -> Tensor:
    result = input.clone()
    _fill_view(view(result), src)
    return result


def _fill_view(view: Tensor, src: Tensor) -> None:
    require_tensor(src, "scatter", "src")
    if view.shape != src.shape:
        raise RuntimeError(
            "expected src to have a size equal to the slice of self. "
            f"src size = {list(src.shape)}, slice size = {list(view.shape)}"
        )
    view.copy_(src)


@public
def select_scatter(input: Tensor, src: Tensor, dim: int, index: int) -> Tensor:
    """A copy in which ``select(dim, index)`` is ``src``.

    Example:
        >>> torch.zeros(2, 2).select_scatter(torch.tensor([7.0, 8.0]), 0, 1)
        tensor([[0., 0.],
                [7., 8.]])
    """
    return _embed(input, src, lambda whole: whole.select(dim, index))


@public
def slice_scatter(
    input: Tensor,
    src: Tensor,
    dim: int = 0,
    start: int | None = None,
    end: int | None = None,
    step: int = 1,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """A copy in which ``start:end:step`` of ``dim`` is ``src``."""
    key = (*[slice(None)] * wrap_dim(dim, input.ndim), slice(start, end, step))
    return deliver(_embed(input, src, lambda whole: whole[key]), out)


@public
def diagonal_scatter(
    input: Tensor, src: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1
) -> Tensor:
    """A copy in which ``diagonal(offset, dim1, dim2)`` is ``src``.

    Example:
        >>> torch.zeros(2, 2).diagonal_scatter(torch.tensor([7.0, 8.0]))
        tensor([[7., 0.],
                [0., 8.]])
    """
    return _embed(input, src, lambda whole: whole.diagonal(offset, dim1, dim2))


@public
def as_strided_scatter(
    input: Tensor,
    src: Tensor,
    size: Sequence[int],
    stride: Sequence[int],
    storage_offset: int | None = None,
) -> Tensor:
    """A copy in which ``as_strided(size, stride, storage_offset)`` is ``src``.

    Example:
        >>> torch.zeros(4).as_strided_scatter(torch.ones(2), (2,), (2,))
        tensor([1., 0., 1., 0.])
    """
    if is_expanded(input._spec):
        input = input.clone()
    # The view counts through the storage, so the copy must lie in one just like it.
    length = storage_of(input).nbytes // input.element_size()
    place = input.shape, input.stride(), input.storage_offset()
    result = input.new_zeros(length).as_strided(*place).copy_(input)
    _fill_view(result.as_strided(size, stride, storage_offset), src)
    return result.clone()


@public
def fill_diagonal_(input: Tensor, fill_value: Operand, wrap: bool = False) -> Tensor:
    """Sets the elements whose indices are all equal.

    With ``wrap``, the diagonal of a tall matrix starts again one row below where it ended.
    """
    shape, number = input.shape, as_number(fill_value, "fill_value")
    if len(shape) < 2 or (len(shape) > 2 and len(set(shape)) > 1):
        raise RuntimeError(f"fill_diagonal_ needs a matrix, or equal sizes, not {list(shape)}")
    if wrap and shape[0] > shape[1]:
        rows = arange(shape[0], device=input._device)
        rows = rows[rows % (shape[1] + 1) < shape[1]]
        input[rows, rows % (shape[1] + 1)] = number
    else:
        input.as_strided((min(shape),), (sum(input.stride()),)).fill_(number)
    return input
