"""Runs an optimizer's kernel on a parameter and its buffers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ..._core import Array, state
from ..._core.arrays import quiet
from ..._core.dtypes import dtype_of, float32, float64
from ..._dispatch.adapter import Op, apply_in_place
from ..._dispatch.memory import lend
from ..._kernels.reference.copying import cast, copy_into

if TYPE_CHECKING:
    from ..._tensor import Tensor

Kernel = Callable[..., None]


class FusedStep(Op):
    """Updates a parameter and its buffers in place. It is named after its kernel."""

    differentiable = False
    widens = False  # done here, since the buffers must be rounded back too

    def __init__(self, kernel: Kernel, settings: Sequence[Any]) -> None:
        self.kernel = kernel
        self.settings = settings

    def name(self) -> str:
        return self.kernel.__name__

    def forward_into(self, out: Array, *arrays: Any) -> None:
        kind = dtype_of(out.dtype)
        wide = arrays
        if kind._narrow:
            dtype = np.dtype(np.complex64 if kind.is_complex else np.float32)
            wide = tuple(a if a is None else cast(a, dtype) for a in arrays)
        if kind.is_complex:
            pairs = [a if a is None else a[..., None].view(a.real.dtype) for a in wide]
            self.kernel(*pairs, *self.settings)
        else:
            self.kernel(*wide, *self.settings)
        if kind._narrow:
            for index, array in enumerate(arrays):
                if index != 1 and array is not None:  # the gradient has not changed
                    copy_into(array, wide[index])


def fused_step(
    kernel: Kernel, param: Tensor, grad: Tensor, buffers: Sequence[Tensor | None], *settings: Any
) -> None:
    """Calls ``kernel(param, grad, *buffers, *settings)`` on the arrays. Grad mode must be off."""
    kind, array, gradient = param._dtype, param._data, grad._data
    # On a small model the general path costs more than the arithmetic, so the usual case skips it.
    if (
        (kind is float32 or kind is float64)
        and grad._dtype is kind
        and type(array) is type(gradient) is np.ndarray
        and (shape := array.shape) == gradient.shape
        and array.flags.carray
        and not state.interpreters
    ):
        arrays: list[Array] = []
        for buffer in buffers:
            if buffer is None:
                arrays.append(None)
                continue
            data = buffer._data
            if buffer._dtype is not kind or type(data) is not np.ndarray or data.shape != shape:
                break
            buffer._counter[0] += 1
            arrays.append(data)
        else:
            param._counter[0] += 1
            quiet().run(kernel, array, gradient, *arrays, *settings)
            return
    if state.step_queue is not None:
        if not state.interpreters and _queued(kernel.__name__, [param, grad, *buffers], settings):
            return
        state.step_queue.flush()  # what was queued may be this parameter's earlier step
    _checked_step(FusedStep(kernel, settings), param, grad, buffers)


def _queued(rule: str, tensors: list[Any], settings: Sequence[Any]) -> bool:
    """Leaves a step on a GPU to be launched with others, if it can be."""
    if not all(t is None or (t.is_cuda and not t._spec.form) for t in tensors):
        return False
    if not state.step_queue.add(rule, [t if t is None else t._data for t in tensors], settings):
        return False
    for tensor in (tensors[0], *tensors[2:]):
        if tensor is not None:
            tensor._counter[0] += 1
    return True


def _checked_step(
    op: FusedStep, param: Tensor, grad: Tensor, buffers: Sequence[Tensor | None]
) -> None:
    if not param._dtype._differentiable:
        raise RuntimeError(f"{op.name()}: can't optimize a parameter of {param.dtype}")
    shape = param._spec.shape
    for tensor in (param, grad, *buffers):
        if tensor is None:
            continue
        if lend(tensor).shape != shape or tensor._dtype is not param._dtype:
            raise RuntimeError(
                f"{op.name()}: the parameter is {param.dtype} of shape {list(param.shape)}, but "
                f"its {'gradient' if tensor is grad else 'optimizer state'} is {tensor.dtype} "
                f"of shape {list(tensor.shape)}"
            )
    apply_in_place(op, param, grad, *buffers)
    for buffer in buffers:
        if buffer is not None:
            buffer._counter[0] += 1
