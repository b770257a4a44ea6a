"""Joins tensors along a new dimension."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Array, Spec, namespace
from ..._dispatch import (
    Gradients,
    Kernel,
    OpNode,
    Primitive,
    Tensor,
    bind,
    bind_several,
    linear_in,
    public,
    shifting,
)
from ..._kernels.allocation import empty
from ..._kernels.buffer_pool import SMALLEST
from ..._kernels.reference.joining import join
from ..arguments import wrap_dim
from .cat import cat, is_worth_copying, tensor_list
from .stack_backward import StackBackward, merged


class Stack(Primitive):
    """Row-major parts lie as ``cat`` would lay them, so they need no view each."""

    dim: int
    widens = False
    launches_once = True
    jvp, batch = linear_in(), shifting("dim")

    def infer(self, first: Spec, *others: Spec) -> Any:
        alike = others and {*others} == {first} == {first.like()}
        if not alike or self.dim == first.ndim or not first.size:
            return NotImplemented
        return first.like((*first.shape[: self.dim], 1 + len(others), *first.shape[self.dim :]))

    def kernel(self, *parts: Spec) -> Kernel:
        dim, spec = self.dim, self.infer(*parts)

        def stacked(*arrays: Array) -> Array:
            whole = empty(spec.shape, spec.dtype._numpy, xp := namespace(arrays[0]))
            if spec.span < 2 * SMALLEST:
                xp.concatenate(arrays, dim, merged(whole, dim))
            else:
                join(merged(whole, dim), dim, arrays)
            return whole

        return stacked

    def decompose(self, *parts: Tensor) -> Tensor:
        return cat([part.unsqueeze(self.dim) for part in parts], self.dim)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        op = StackBackward(self.dim)
        return bind_several(op, grad) if is_worth_copying(node, grad._spec) else op.decompose(grad)


@public
def stack(
    tensors: Sequence[Tensor], dim: int = 0, *, axis: int | None = None, out: Tensor | None = None
) -> Tensor:
    """Joins tensors of one shape along a new dimension.

    Args:
        tensors: A list or a tuple.
        dim: Where the result has the new dimension, of size ``len(tensors)``.
        axis: Another name for ``dim``.

    Example:
        >>> a, b = torch.tensor([1, 2, 3]), torch.tensor([4, 5, 6])
        >>> torch.stack([a, b])
        tensor([[1, 2, 3],
                [4, 5, 6]])
        >>> torch.stack([a, b], dim=1).shape
        torch.Size([3, 2])
    """
    first = tensor_list(tensors, "stack")[0]._spec.shape
    for number, part in enumerate(tensors):
        if part._spec.shape != first:
            raise RuntimeError(
                f"stack expects each tensor to be equal size, but got {list(first)} at entry 0 "
                f"and {list(part.shape)} at entry {number}"
            )
    dim = wrap_dim(dim if axis is None else axis, len(first) + 1)
    if out is None:
        return bind(Stack(dim), *tensors)
    return cat([part.unsqueeze(dim) for part in tensors], dim, out=out)
