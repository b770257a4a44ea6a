"""Host memory that a GPU can read while the host goes on."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Spec
from ..._core.gpu import require_cupy
from ..._core.strides import inverse_permutation, memory_order
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, is_sparse
from ..._dispatch.memory import lend, tensor_in
from .pinned_storage import PinnedStorage


class Pin(Primitive):
    widens = False

    def infer(self, x: Spec) -> Spec:
        return x.copied()

    def forward(self, x: Array) -> Array:
        pinned = _pinned_like(x, x.dtype)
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


def empty_pinned(spec: Spec) -> Tensor:
    """An uninitialised tensor in page-locked memory, for a dense spec on the CPU."""
    return tensor_in(PinnedStorage(_pinned_like(spec, spec.dtype._numpy)), spec)


def _pinned_like(x: Array | Spec, dtype: np.dtype[Any]) -> Array:
    order = memory_order(x)
    block = require_cupy().cuda.alloc_pinned_memory(max(x.size * dtype.itemsize, 1))
    pinned = np.ndarray([x.shape[dim] for dim in order], dtype, block)
    return pinned.transpose(inverse_permutation(order))
