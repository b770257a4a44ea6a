"""Views with enough dimensions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._dispatch import Tensor, is_tensor, public
from ..arguments import tensor_arguments


def _each(given: tuple[Any, ...], ndim: int) -> Any:
    if len(given) == 1 and is_tensor(given[0]):
        return with_ndim(given[0], ndim)
    return tuple([with_ndim(item, ndim) for item in tensor_arguments(given, f"atleast_{ndim}d")])


def with_ndim(input: Tensor, ndim: int) -> Tensor:
    """The tensor with at least ``ndim`` dimensions: a third goes last, the others first."""
    while input.ndim < ndim:
        input = input.unsqueeze(2 if input.ndim == 2 else 0)
    return input


@public
def atleast_1d(*tensors: Tensor | Sequence[Tensor]) -> Any:
    """The tensor, or a tuple of each, with a 0-d one viewed as a vector.

    Example:
        >>> torch.atleast_1d(torch.tensor(7))
        tensor([7])
    """
    return _each(tensors, 1)


@public
def atleast_2d(*tensors: Tensor | Sequence[Tensor]) -> Any:
    """The tensor, or a tuple of each, with a number or a vector viewed as one row.

    Args:
        *tensors: One tensor, or several. Those of two or more dimensions stay as they are.

    Example:
        >>> torch.atleast_2d(torch.tensor([1, 2]))
        tensor([[1, 2]])
    """
    return _each(tensors, 2)


@public
def atleast_3d(*tensors: Tensor | Sequence[Tensor]) -> Any:
    """Like ``atleast_2d``, and then a matrix gains a last dimension."""
    return _each(tensors, 3)
