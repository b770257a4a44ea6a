"""Overwrites a tensor with another, or with a number."""

from __future__ import annotations

from typing import Any

from ..._core import CooArray, Spec
from ..._core.layout import COMPRESSED
from ..._core.strides import broadcasts_to
from ..._dispatch import (
    Gradients,
    Kernel,
    OpNode,
    Tensor,
    Write,
    bind,
    broadcasting,
    is_tensor,
    linear_in,
    public,
    require_tensor,
)
from ..._kernels.reference import copying, sparse
from ..._kernels.reference.copying import copy, copy_into
from ..arguments import Operand, fill_number
from ..storages.download import can_be_queued, can_receive, queue_download
from .transfer import transfer


class Assign(Write):
    """Gives the target the values of a tensor that broadcasts to it, or of a number."""

    uniform: bool = False
    widens = False
    jvp, batch = linear_in(), broadcasting

    def infer(self, target: Spec, new: Any) -> None:
        if type(new) is Spec and not broadcasts_to(new.shape, target.shape):
            raise RuntimeError(
                f"copy_: the size of the source {list(new.shape)} must match, or broadcast to, "
                f"the size of the target {list(target.shape)}"
            )

    def kernel(self, target: Spec, new: Any) -> Kernel:
        return copy_into if type(new) is Spec else copying.fill

    def is_uniform(self) -> bool:
        return self.uniform

    def forward_sparse(self, old: Any, new: Any) -> CooArray:
        if isinstance(old, CooArray) and isinstance(new, CooArray) and old.shape == new.shape:
            new = sparse.with_layout(new, old.layout)
            return old.overwritten_by(new.with_values(copy(new.values, old.dtype)))
        if isinstance(new, int | float | complex) and new == 0:
            return sparse.without_entries(old)
        if self.uniform and old.layout in COMPRESSED:
            old.values[...] = new
            return old
        raise RuntimeError(
            f"can't write to this tensor of shape {list(old.shape)}: a sparse one takes only zero "
            "or a sparse one of its shape, and a dense one takes no sparse one"
        )

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.new_zeros(grad.shape) if node.needs(0) else None, grad


def copy_(input: Tensor, other: Operand, non_blocking: bool = False) -> Tensor:
    """Overwrites the tensor with ``other``, broadcast to its shape and cast to its dtype.

    It returns the tensor. Gradients flow back to ``other``.

    Args:
        other: The source, which may be on another device.
        non_blocking: The host does not wait for a copy to a GPU, or for one from a GPU into pinned
            memory: synchronize before you read that.

    Example:
        >>> x = torch.zeros(2, 2)
        >>> x.copy_(torch.tensor([1, 2]))
        tensor([[1., 2.],
                [1., 2.]])
    """
    if isinstance(other, int | float | complex):
        return fill_(input, other)
    require_tensor(other, "copy_", "other")
    if non_blocking and can_be_queued(other) and can_receive(input):
        return queue_download(input, other)
    return bind(Assign(), input, transfer(other, input._device, non_blocking))


@public
def fill_(input: Tensor, value: Operand) -> Tensor:
    """Sets every element to one value, and returns the tensor.

    Args:
        value: A number, or a 0-d tensor.

    Example:
        >>> torch.empty(3).fill_(7)
        tensor([7., 7., 7.])
    """
    if not is_tensor(value):
        value = fill_number(value, input._dtype)
    elif value._spec.ndim:
        raise RuntimeError(f"fill_ takes a 0-dimension value, not shape {list(value.shape)}")
    else:
        value = transfer(value, input._device)
    return bind(Assign(True), input, value)


@public
def fill(input: Tensor, value: Operand) -> Tensor:
    """A tensor like ``input`` whose every element is ``value``."""
    return fill_(input.clone(), value)


@public
def zero_(input: Tensor) -> Tensor:
    """Sets every element to zero, and returns the tensor.

    Example:
        >>> x = torch.ones(4)
        >>> x[:2].zero_()
        tensor([0., 0.])
        >>> x
        tensor([0., 0., 1., 1.])
    """
    return fill_(input, 0)
