"""The op behind every sampler: it overwrites a tensor with draws."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..._core import Array
from ..._core.arrays import namespace
from ..._core.device import device_of
from ..._core.spec import HIDDEN
from ..._core.strides import memory_order
from ..._core.thread_state import state as thread
from ..._dispatch import Gradients, is_sparse
from ..._dispatch.adapter import Op, apply_in_place
from ..._kernels.allocation import empty
from ..._kernels.cuda.drawing import fill_on_gpu
from ..._kernels.reference.sampling import keep_values
from .generator import Generator
from .seeding import state_of

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Draw(Op):
    """Runs ``fill(state, vector, *parameters)``, in the order in which PyTorch holds the target.

    Inputs after the target are parameters with a value for each element.
    """

    widens = False

    def __init__(
        self, fill: Callable[..., None], generator: Generator | None, hidden_layout: bool
    ) -> None:
        self.fill, self.generator, self.hidden_layout = fill, generator, hidden_layout

    def forward_into(self, out: Array, old: Array, *parameters: Any) -> None:
        row_major = self.hidden_layout or out.flags.c_contiguous
        order = tuple(range(out.ndim)) if row_major else memory_order(out)
        parameters = tuple(_lined_up(value, out.shape, order) for value in parameters)
        out = out.transpose(order)
        drawn = out if out.flags.c_contiguous else empty(out.shape, out.dtype, namespace(out))
        vector = drawn.reshape(-1)
        if vector.dtype.name.startswith("complex"):
            vector = vector.view(f"f{vector.itemsize // 2}")
        state = state_of(self.generator, device_of(out))
        for log in thread.draw_logs:
            if state not in log:
                log[state] = state.to_bytes()
        if isinstance(vector, np.ndarray):
            with state.lock:
                self.fill(state.array, vector, *parameters)
        else:
            fill_on_gpu(self.fill, state, vector, *parameters)
        if drawn is not out:
            out[...] = drawn

    def backward(self, grad: Tensor) -> Gradients:
        return [
            grad.new_zeros(self.input_shape(index)) if self.needs(index) else None
            for index in range(len(self._edges))
        ]


def _lined_up(parameter: Any, shape: tuple[int, ...], order: tuple[int, ...]) -> Any:
    if isinstance(parameter, int | float):
        return parameter
    return np.broadcast_to(parameter, shape).transpose(order).reshape(-1)


def draw(
    target: Tensor, fill: Callable[..., None], generator: Generator | None, *parameters: Any
) -> Tensor:
    """Overwrites ``target`` by a kernel of ``kernels/reference/sampling.py``, and returns it."""
    if is_sparse(target):
        raise NotImplementedError(f"can't fill a sparse tensor of shape {list(target.shape)}")
    return apply_in_place(Draw(fill, generator, target._spec.form == HIDDEN), target, *parameters)


def with_zero_gradient(sample: Tensor, *parameters: Tensor) -> Tensor:
    """Joins a sample to the graph of its parameters, by which its gradient is zero."""
    if any(parameter.requires_grad for parameter in parameters):
        return draw(sample, keep_values, None, *parameters)
    return sample
