"""Host memory that a GPU can read while the host goes on."""

from __future__ import annotations

import numpy as np

from ..._core import Array, Spec
from ..._core.gpu import require_cupy
from ..._core.strides import inverse_permutation, memory_order
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, is_sparse
from ..._dispatch.memory import lend
from .pinned_storage import PinnedStorage


class Pin(Primitive):
    widens = False

    def infer(self, x: Spec) -> Spec:
        return x.copied()

    def forward(self, x: Array) -> Array:
        order = memory_order(x)
        block = require_cupy().cuda.alloc_pinned_memory(max(x.nbytes, 1))
        pinned = np.ndarray([x.shape[dim] for dim in order], x.dtype, block)
        pinned = pinned.transpose(inverse_permutation(order))
        pinned[...] = x
        return pinned

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad


def pin_memory(input: Tensor) -> Tensor:
    """A copy in page-locked memory, from which copies to a GPU are faster. It needs a GPU."""
    if isinstance(input._storage, PinnedStorage):
        return input
    if not input.is_cpu or is_sparse(input) or input.is_quantized:
        raise RuntimeError(f"cannot pin '{input.type()}': only dense CPU tensors can be pinned")
    pinned = bind(Pin(), input)
    PinnedStorage(lend(pinned)).admit(pinned)
    return pinned
