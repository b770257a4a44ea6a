"""Runs the ops that are not primitives yet."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import spec_of, state
from .._core.arrays import namespace_of
from .._core.coo_array import CooArray
from .._core.device import CPU
from .._core.dtype import QUANTIZED
from .._core.dtypes import dtype_of
from .._core.spec import HIDDEN
from .._core.strides import is_dense, is_permuted
from .._core.tensor_data import TensorData
from .._kernels.allocation import with_idle_memory
from .._kernels.reference import copying
from . import memory, wrapping
from .graph.node import Node, next_sequence
from .graph.saved_tensors import restore, save
from .graph.view import current_edge
from .graph.writes import check_apart, check_distinct, check_history_can_change, rewrite_history
from .interpreter import interpret
from .plans.kernel_plan import _is_borrowed
from .plans.planning import _common_device
from .plans.staging import flipped
from .wrapping import alias, is_sparse, is_tensor

TensorData._raw = property(lambda t: flipped(t._data, t._spec.flip))
TensorData._array = property(memory.lend)


def wrap(array, where, kind=None):
    return memory.adopt(array, kind)


def wrap_result(array, where, show_strides=False):
    if isinstance(array, np.generic):
        array = np.asarray(array)
    if type(array) is CooArray or (show_strides and is_dense(array)):
        return memory.adopt(array)
    spec = spec_of(array.shape, dtype_of(array.dtype), where)
    if array.flags.c_contiguous:
        return wrapping.wrap(array, spec)
    if not is_dense(array) or array.ndim < 3:
        return wrapping.wrap(copying.copy(array), spec)
    return wrapping.wrap_hidden(array, spec)


class Op(Node):
    saves: Sequence[int] = ()
    saves_crossed = saves_result = follows_strides = reuses_gradient = False
    differentiable = widens = _fusable = _of_primitive = True
    constant_outputs: Sequence[int] = ()
    _inputs = _results = _kept = None
    _outputs: Any = ()

    def forward(self, *args):
        raise NotImplementedError

    def forward_into(self, out, *arrays):
        copying.copy_into(out, self.forward(*arrays))

    def forward_sparse(self, *args):
        raise NotImplementedError(
            f"{type(self).__name__} does not take sparse tensors; call to_dense() first"
        )

    def backward(self, *args):
        raise NotImplementedError(f"the derivative of {type(self).__name__} is not implemented")

    def fused_backward(self, *args):
        return NotImplemented

    def input(self, index=0):
        return restore(None if self._inputs is None else self._inputs[index], self)

    def input_array(self, index=0):
        value = self.input(index)
        return getattr(value, "_raw", value)

    def input_shape(self, index=0):
        return self._edges[index][2].shape

    def result(self, index=0):
        tensor = restore(None if self._results is None else self._results[index], self)
        slots = [place for place, _ in self._outputs]
        if state.grad_enabled and index in slots:
            tensor = alias(tensor)
            tensor._edge = self, slots.index(index), tensor._spec
        return tensor

    def keep(self, *values):
        self._kept = values

    def kept(self):
        return self._kept if self._kept is not None else restore(None, self)

    def _saves_input(self, index):
        if self.saves_crossed and index < 2:
            return self._edges[1 - index] is not None
        return index in self.saves

    def _record(self, inputs, edges, outputs):
        self._edges, self._sequence = edges, next_sequence()
        self._inputs = {i: save(x) for i, x in enumerate(inputs) if self._saves_input(i)}
        if self.saves_result:
            self._results = [save(alias(output)) for output in outputs]
        self._outputs = [
            (index, output._spec)
            for index, output in enumerate(outputs)
            if output._dtype._differentiable and index not in self.constant_outputs
        ]
        self._output_count = len(self._outputs)

    def _with_zeros_for_unused(self, grads):
        some = next(grad for grad in grads if grad is not None)
        return [
            some.new_zeros(spec.shape, dtype=spec.dtype) if grad is None else grad
            for grad, (_, spec) in zip(grads, self._outputs, strict=True)
        ]

    def _propagate(self, grads):
        some = next(grad for grad in grads if grad is not None)
        grads = self._with_zeros_for_unused(grads)
        if self._fusable and not state.grad_enabled and not is_sparse(some):
            spare = [True] if self.reuses_gradient and state.backward_pass.spared is self else []
            run = some._device._context().run
            arrays = run(self.fused_backward, *[grad._raw for grad in grads], *spare)
            if arrays is not NotImplemented:
                return [a if a is None else wrap_result(a, some._device) for a in arrays]
        results = self.backward(*grads)
        return results if isinstance(results, (tuple, list)) else (results,)

    def _release(self):
        self._inputs = self._results = self._kept = None


def _edges(op, inputs):
    if not (state.grad_enabled and op.differentiable):
        return None
    edges = [current_edge(x) if is_tensor(x) else None for x in inputs]
    return edges if any(edges) else None


def apply(op, *inputs, target=None):
    tensors = [x for x in inputs if is_tensor(x)]
    specs = [x._spec for x in tensors]
    where = tensors[0]._device
    if any(x._device is not where for x in tensors):
        where = _common_device(specs, [] if target is None else specs[:1])
        return apply(op, *[x.to(where) if is_tensor(x) else x for x in inputs], target=target)
    for x in tensors:
        if x._dtype._category == QUANTIZED:
            return x._apply_quantized(op, inputs)
    if state.interpreters:
        return interpret(op, inputs, lambda op, *inputs: apply(op, *inputs, target=target))
    edges, forward, shows = _edges(op, inputs), op.forward, op.follows_strides
    if any(map(is_sparse, tensors)):
        forward, op._fusable = op.forward_sparse, False
    elif shows and any(spec.form == HIDDEN for spec in specs):
        shows = any(map(is_permuted, specs))
        for x in tensors if shows else ():
            memory.reveal(x)
    arrays = [x._raw if is_tensor(x) else x for x in inputs]
    if target is not None:
        check_history_can_change(target, edges is not None)
        if forward != op.forward:
            forward(*arrays)
        check_distinct(target._spec)
        check_apart(target, inputs)
        if where is CPU and not target._data.flags.writeable:
            raise RuntimeError(
                f"the memory of this tensor (shape {list(target.shape)}) is read-only"
            )
        if edges:
            op._record(inputs, edges, [target])
        where._context().run(op.forward_into, arrays[0], *arrays)
        if target._spec.flip:
            target._data[...] = flipped(arrays[0], target._spec.flip)
        target._counter[0] += 1
        if edges and op._outputs:
            rewrite_history(target, (op, 0, target._spec))
        return target
    given, rounded = arrays, {}
    narrow = next((x._dtype for x in tensors if x._dtype._narrow), None)
    if narrow and op.widens and forward == op.forward:
        op._fusable = False
        rounded = {kind._wide._numpy: kind._numpy for kind in (narrow, narrow.to_real())}
        given = [
            copying.cast(a, x._dtype._wide._numpy) if is_tensor(x) else a
            for x, a in zip(inputs, arrays, strict=True)
        ]
    try:
        result = where._context().run(forward, *given)
    except MemoryError:
        result = with_idle_memory(type(op).__name__, where._context().run, forward, *given)
    outputs = []
    for part in result if type(result) is tuple else (result,):
        if type(part) is not CooArray:
            part = namespace_of(where).asarray(part)
            part = where._context().run(copying.cast, part, rounded.get(part.dtype, part.dtype))
            part = copying.copy(part) if _is_borrowed(part, arrays) else part
        outputs.append(wrap_result(part, where, shows))
    if edges:
        op._record(inputs, edges, outputs)
        for slot, (index, spec) in enumerate(op._outputs):
            outputs[index]._edge = op, slot, spec
    return tuple(outputs) if type(result) is tuple else outputs[0]


apply_several = apply


def apply_in_place(op, target, *others):
    return apply(op, target, *others, target=target)
