"""Copies from a GPU into pinned memory, for which the host does not wait."""

from __future__ import annotations

from typing import Any

from ..._core import PLAIN, gpu, namespace, state
from ..._core.gpu_loans import mark
from ..._core.strides import is_dense, memory_order
from ..._dispatch import Tensor, is_sparse
from ..._dispatch.inference import check_writable
from ..._dispatch.interpreter import is_differentiated
from ..._dispatch.memory import lend


def can_be_queued(source: Tensor) -> bool:
    """Whether a copy to the host can go round ``bind``, whose kernels must give finished arrays."""
    watched = state.interpreters or is_differentiated(source)
    return source.is_cuda and not (is_sparse(source) or watched)


def can_receive(target: Tensor) -> bool:
    """Whether one transfer of bytes can fill a tensor."""
    spec = target._spec
    plain = spec.form == PLAIN and is_dense(spec) and not spec.flip
    return plain and target.is_pinned() and not is_differentiated(target)


def queue_download(target: Tensor, source: Tensor) -> Tensor:
    """Queues ``target.copy_(source)`` on the current stream."""
    check_writable(target)
    spec, like = source._spec, target._spec
    if spec.flip or (spec.dtype, spec.shape, spec.strides) != (
        like.dtype,
        like.shape,
        like.strides,
    ):
        staged = source.new_empty_strided(like.shape, target.stride(), dtype=like.dtype)
        source = staged.copy_(source)
    if like.size:
        array: Any = lend(source)
        cupy, order = namespace(array), memory_order(pinned := lend(target))
        array.transpose(order).get(out=pinned.transpose(order), blocking=False)
        gpu.memory().loans.hold(pinned, mark(cupy, cupy.cuda.get_current_stream()))
    target._counter[0] += 1
    return target
