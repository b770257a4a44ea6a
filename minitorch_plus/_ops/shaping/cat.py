"""Joins tensors end to end."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core import CPU, HIDDEN, Array, Shape, Spec, TensorData, namespace, namespace_of
from ..._core.promotion import promote_types
from ..._core.strides import is_dense_in, is_permuted, looks_channels_last
from ..._dispatch import (
    Gradients,
    Kernel,
    OpNode,
    Primitive,
    Tensor,
    bind,
    bind_several,
    exact,
    linear_in,
    public,
    require_tensor,
    shifting,
)
from ..._dispatch.graph.accumulate_grad import AccumulateGrad
from ..._dispatch.primitive import marked
from ..._kernels.allocation import empty
from ..._kernels.buffer_pool import SMALLEST
from ..._kernels.reference.copying import strided_copy
from ..._kernels.reference.elementwise import SMALL
from ..._kernels.reference.joining import join, places
from ..arguments import as_int, wrap_dim
from ..forms import deliver
from ..indexing.checks import require_apart
from .cat_backward import CatBackward

FEW_PARTS = 4


class Cat(Primitive):
    dim: int
    widens = False
    launches_once = True
    jvp, batch = linear_in(), shifting("dim")

    def infer(self, *parts: Spec) -> Any:
        shapes = {part.shape for part in parts}
        if len({part.dtype for part in parts}) > 1 or ((0,) in shapes and len(shapes) > 1):
            return NotImplemented
        first = parts[0]
        dim = wrap_dim(self.dim, first.ndim)
        before, after = first.shape[:dim], first.shape[dim + 1 :]
        for number, part in enumerate(parts):
            if not part.ndim:
                raise RuntimeError(
                    f"zero-dimensional tensor (at position {number}) cannot be joined"
                )
            if (part.ndim, part.shape[:dim], part.shape[dim + 1 :]) != (first.ndim, before, after):
                raise RuntimeError(
                    f"Sizes of tensors must match except in dimension {dim}: got "
                    f"{list(first.shape)}, and {list(part.shape)} for tensor number {number}"
                )
        order = _channels_last(first) if all(map(looks_channels_last, parts)) else None
        return first.like((*before, sum(part.shape[dim] for part in parts), *after), None, order)

    def decompose(self, *parts: Tensor) -> Tensor:
        kind = functools.reduce(promote_types, [part._dtype for part in parts])
        # An empty vector may stand beside any shape.
        kept = [part for part in parts if part._spec.shape != (0,)] or parts
        return bind(self, *[part.to(kind) for part in kept])

    def decompose_sparse(self, first: Tensor, *others: Tensor) -> Tensor:
        return first._join_sparse(others, self.dim % first.ndim)

    def kernel(self, *parts: Spec) -> Kernel:
        first, dim = parts[0], self.dim
        if not _are_small(parts):
            return self.forward
        if is_permuted(first):
            return marked(self.forward, launches_once=False)
        xp = namespace_of(first.device)
        if xp is not np or not (joined := self.infer(*parts)).c_contiguous:
            return lambda *arrays: xp.concatenate(arrays, dim)
        layout = joined.shape, joined.dtype._numpy
        return exact(lambda *arrays: np.concatenate(arrays, dim, np.empty(*layout)))

    def queued_kernel(self, *parts: Spec) -> Kernel | None:
        joined = self.infer(*parts)
        if len(parts) > FEW_PARTS or not (_are_small(parts) and joined.c_contiguous):
            return None

        def part_by_part(*arrays: Array) -> Array:
            whole = empty(joined.shape, joined.dtype._numpy)
            for place, part in places(whole, self.dim % joined.ndim, arrays):
                strided_copy(place, part)
            return whole

        return part_by_part

    def forward(self, *parts: Array) -> Array:
        first, dim = parts[0], self.dim % parts[0].ndim
        length = sum(part.shape[dim] for part in parts)
        shape = *first.shape[:dim], length, *first.shape[dim + 1 :]
        joined = empty(shape, first.dtype, namespace(first), _channels_last(first))
        join(joined, dim, parts)
        return joined

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        spec = grad._spec
        dim = self.dim % spec.ndim
        op = CatBackward(dim, tuple([part.shape[dim] for part in node.plan.signature]))
        return bind_several(op, grad) if is_worth_copying(node, spec) else op.decompose(grad)


def _are_small(parts: Sequence[Spec]) -> bool:
    return parts[0].span * len(parts) < 2 * SMALLEST and not parts[0].form


def is_worth_copying(node: OpNode, grad: Spec) -> bool:
    """Small copies cost less than views, a view would end a hidden layout, and leaves need copies.

    A leaf that kept a view would add its later gradients to memory that the caller may still hold.
    """
    if grad.form == HIDDEN or (grad.size <= SMALL and grad.device is CPU):
        return True
    return all(edge and type(edge[0]) is AccumulateGrad for edge in node._edges)


def _channels_last(x: Array | Spec) -> Shape | None:
    """That order, if the elements are dense in it and not in row-major order too."""
    order = 0, *range(2, x.ndim), 1
    return (
        order if x.ndim in (4, 5) and not x.flags.c_contiguous and is_dense_in(x, order) else None
    )


def tensor_list(tensors: Sequence[Tensor], name: str) -> Sequence[Tensor]:
    """The argument, once it is known to be a non-empty list or tuple of tensors."""
    if not isinstance(tensors, (list, tuple)):
        raise TypeError(f"{name}() takes a list of Tensors, not {type(tensors).__name__}")
    if not tensors:
        error = ValueError if name == "cat" else RuntimeError
        raise error(f"{name}(): expected a non-empty list of Tensors")
    for item in tensors:
        if not isinstance(item, TensorData):
            require_tensor(item, name, "tensors")
    return tensors


@public
def cat(
    tensors: Sequence[Tensor], dim: int = 0, *, axis: int | None = None, out: Tensor | None = None
) -> Tensor:
    """Joins tensors end to end, along a dimension that they have.

    Args:
        tensors: A list or a tuple. Their sizes must agree, but for ``dim``; their dtypes are
            promoted.
        dim: The dimension whose sizes add up. A negative one counts from the end.
        axis: Another name for ``dim``.

    Example:
        >>> a, b = torch.tensor([[1, 2]]), torch.tensor([[3, 4]])
        >>> torch.cat([a, b])
        tensor([[1, 2],
                [3, 4]])
        >>> torch.cat([a, b], dim=1)
        tensor([[1, 2, 3, 4]])
    """
    dim = dim if axis is None else axis
    op = Cat(dim if type(dim) is int else as_int(dim, "dim"))
    result = bind(op, *tensor_list(tensors, "cat"))
    if out is not None:
        require_apart(out, *tensors)
    return deliver(result, out)
