"""Overwrites a tensor with another, or with a number."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...core.arrays import Array
from ...core.coo_array import CooArray
from ...core.strides import broadcasts_to
from ...engine.apply import apply_in_place
from ...engine.link import is_tensor
from ...engine.op import Gradients, Op
from ...kernels.reference import copying, sparse
from ...kernels.reference.copying import copy, copy_into
from ..arguments import Operand, fill_number, require_tensor, tensor_function
from .transfer import transfer

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Assign(Op):
    widens = False

    def forward_into(self, out: Array, old: Array, new: Any) -> None:
        if hasattr(new, "dtype"):
            copy_into(out, new)
        else:
            copying.fill(out, new)

    def forward_sparse(self, old: Any, new: Any) -> CooArray:
        if isinstance(old, CooArray) and isinstance(new, CooArray) and old.shape == new.shape:
            return new.with_values(copy(new.values, old.dtype))
        if isinstance(new, int | float | complex) and new == 0:
            return sparse.without_entries(old)
        raise RuntimeError(
            f"can't write to this tensor of shape {list(old.shape)}: a sparse one takes only zero "
            "or a sparse one of its shape, and a dense one takes no sparse one"
        )

    def backward(self, grad: Tensor) -> Gradients:
        return grad.new_zeros(grad.shape) if self.needs(0) else None, grad


def copy_(input: Tensor, other: Operand, non_blocking: bool = False) -> Tensor:
    """Overwrites the tensor with ``other``, broadcast to its shape and cast to its dtype.

    ``other`` may be on another device. With ``non_blocking``, the host does not wait for a copy
    to a GPU to finish.
    """
    if isinstance(other, int | float | complex):
        return fill_(input, other)
    require_tensor(other, "copy_", "other")
    if not broadcasts_to(other._values.shape, input._values.shape):
        raise RuntimeError(
            f"copy_: the size of the source {list(other.shape)} must match, or broadcast to, "
            f"the size of the target {list(input.shape)}"
        )
    return apply_in_place(Assign(), input, transfer(other, input._device, non_blocking))


@tensor_function
def fill_(input: Tensor, value: Operand) -> Tensor:
    """Sets every element to a number or a 0-d tensor."""
    if not is_tensor(value):
        value = fill_number(value, input._dtype)
    elif value._values.ndim:
        raise RuntimeError(f"fill_ takes a 0-dimension value, not shape {list(value.shape)}")
    else:
        value = transfer(value, input._device)
    return apply_in_place(Assign(), input, value, uniform=True)


@tensor_function
def fill(input: Tensor, value: Operand) -> Tensor:
    """A tensor like ``input`` whose every element is ``value``."""
    return fill_(input.clone(), value)


@tensor_function
def zero_(input: Tensor) -> Tensor:
    """Sets every element to zero."""
    return fill_(input, 0)
