"""The op behind every sampler: it overwrites a tensor with draws."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..._core import Array, CooArray, Shape, Spec, namespace
from ..._core.device import device_of
from ..._core.layout import sparse_coo
from ..._core.strides import memory_order
from ..._core.thread_state import state as thread
from ..._dispatch import Batch, Gradients, Kernel, OpNode, Tensor, Write, bind, broadcasting
from ..._kernels.allocation import empty
from ..._kernels.cuda.drawing import fill_on_gpu
from ..._kernels.reference.sampling import fill_permutation, keep_values
from ..._kernels.widening import widened
from .generator import Generator
from .seeding import state_of


class Draw(Write):
    """Runs ``fill(state, vector, *parameters)``, in the order in which PyTorch holds the target.

    The operands are the target, the generator, and numbers or tensors that broadcast.
    """

    fill: Callable[..., None]
    widens = False

    def infer(self, target: Spec, *others: Any) -> None:
        if target.layout is sparse_coo:
            raise NotImplementedError(f"can't fill a sparse tensor of shape {list(target.shape)}")

    def kernel(self, target: Spec, *others: Any) -> Kernel:
        order = tuple(range(target.ndim)) if target.c_contiguous else memory_order(target)
        return partial(fill_in_order, self.fill, order)

    def forward_sparse(self, target: CooArray, *others: Any) -> CooArray:
        drawn = widened(target.values)
        fill_in_order(self.fill, tuple(range(drawn.ndim)), drawn, *others)
        return target.overwritten_by(target.with_values(drawn.astype(target.dtype)))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return [
            grad.new_zeros(node.input_shape(index)) if wanted else None
            for index, wanted in enumerate(node.wanted())
        ]

    def jvp(self, node: OpNode, tangent: Tensor, *others: Any) -> Tensor:
        return tangent.zero_()

    def batch(self, batch: Batch) -> Any:
        return NotImplemented if self.fill is fill_permutation else broadcasting(self, batch)

    def is_random(self) -> bool:
        return self.fill is not keep_values


def fill_in_order(
    fill: Callable[..., None], order: Shape, out: Array, generator: Generator | None, *given: Any
) -> None:
    """Draws for the elements of an array, whose dimensions are taken in this order."""
    parameters = [_lined_up(value, out.shape, order) for value in given]
    out = out.transpose(order)
    drawn = out if out.flags.c_contiguous else empty(out.shape, out.dtype, namespace(out))
    vector = drawn.reshape(-1)
    if vector.dtype.name.startswith("complex"):
        vector = vector.view(f"f{vector.itemsize // 2}")
    state = state_of(generator, device_of(out))
    for log in thread.draw_logs:
        if state not in log:
            log[state] = state.to_bytes()
    if isinstance(vector, np.ndarray):
        with state.lock:
            fill(state.array, vector, *parameters)
    else:
        fill_on_gpu(fill, state, vector, *parameters)
    if drawn is not out:
        out[...] = drawn


def _lined_up(parameter: Any, shape: tuple[int, ...], order: tuple[int, ...]) -> Any:
    if isinstance(parameter, int | float):
        return parameter
    return np.broadcast_to(parameter, shape).transpose(order).reshape(-1)


def draw(
    target: Tensor, fill: Callable[..., None], generator: Generator | None, *parameters: Any
) -> Tensor:
    """Overwrites ``target`` by a kernel of ``_kernels/reference/sampling.py``, and returns it."""
    return bind(Draw(fill), target, generator, *parameters)


def with_zero_gradient(sample: Tensor, *parameters: Tensor) -> Tensor:
    """Joins a sample to the graph of its parameters, by which its gradient is zero."""
    if any(parameter.requires_grad for parameter in parameters):
        return draw(sample, keep_values, None, *parameters)
    return sample
