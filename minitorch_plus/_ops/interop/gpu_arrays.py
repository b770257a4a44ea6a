"""Shares a GPU's memory with other libraries, and with other streams."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._core import Array, gpu, namespace
from ..._dispatch import Tensor, is_sparse
from ..._dispatch.memory import held_arrays, lend

if TYPE_CHECKING:
    from ...cuda import Stream


def cuda_array_interface(input: Tensor) -> dict[str, Any]:
    """Where a tensor lies on its GPU, and the current stream, for CuPy, Numba and others."""
    if not input.is_cuda or is_sparse(input):
        raise AttributeError(
            f"Can't get __cuda_array_interface__ on a tensor of {input.layout} on {input.device}: "
            "only dense tensors on a GPU have one"
        )
    if input.requires_grad or input._spec.flip:
        raise RuntimeError(
            "Can't get __cuda_array_interface__ on a tensor that requires grad, or on a conjugate "
            "or negative view: use detach(), resolve_conj() or resolve_neg()"
        )
    array: Any = lend(input)
    namespace(array)  # makes its GPU the current one
    return array.__cuda_array_interface__


def array_on_gpu(source: Any) -> Array:
    """CuPy's array over the memory of anything that has ``__cuda_array_interface__``."""
    cupy = gpu.require_cupy()
    if not isinstance(source, cupy.ndarray):
        if start := source.__cuda_array_interface__["data"][0]:
            gpu.activate(cupy.cuda.runtime.pointerGetAttributes(start).device)  # or CuPy would copy
        source = cupy.asarray(source)
    namespace(source)
    return source.view()


def record_stream(input: Tensor, stream: Stream) -> None:
    """Says that a stream uses this tensor, so that its memory is not reused under that stream.

    Once the tensor is freed, the memory waits for all that the stream has queued by then. The
    stream that made the tensor needs no such call.
    """
    if not input.is_cuda:
        raise NotImplementedError(f"record_stream needs a tensor on a GPU, not on {input.device}")
    if not hasattr(stream, "cuda_stream"):
        raise TypeError(f"record_stream takes a cuda.Stream, not {stream!r}")
    array: Any
    for array in held_arrays(input):
        gpu.memory().loans.lend(array.data.mem, [stream._queue])
