"""The one path by which every op runs, and joins the graph."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy import ndarray

from ..core.arrays import Array, namespace_of
from ..core.coo_array import CooArray
from ..core.device import CPU, device
from ..core.dtype import QUANTIZED
from ..core.strides import is_permuted
from ..core.tensor_data import TensorData
from ..core.thread_state import state
from ..kernels.allocation import empty_like, with_idle_memory
from ..kernels.block import Block
from ..kernels.reference import copying
from .hidden_storage import HiddenStorage
from .layout import is_sparse, visible_array, wrap_result
from .link import is_tensor, wrap
from .moved import Moved
from .node import Edge
from .op import Op
from .view import current_edge
from .view_op import ViewOp
from .writes import check_history_can_change, check_memory, rewrite_history

if TYPE_CHECKING:
    from .._tensor import Tensor


def apply(op: Op, *inputs: Any) -> Tensor:
    """Runs an op. Inputs are tensors, or numbers and Nones that reach ``forward`` unchanged."""
    if state.modes:
        return _through_modes(apply, op, inputs)
    if op.gives_view:
        return apply_view(op, inputs[0])  # type: ignore[arg-type]
    arrays: list[Any] = []
    where: Any = None
    plain = True
    for value in inputs:
        if isinstance(value, TensorData):
            if value._device is not where:
                if where is not None:
                    return apply(op, *_on_one_device(inputs))
                where = value._device
            if value._dtype._unusual or (value := value._data) is None:
                plain = False
        arrays.append(value)
    edges = _edges(inputs) if state.grad_enabled and op.differentiable else None

    if plain:
        forward, show_strides = op.forward, None
    elif (quantized := _quantized_among(inputs)) is not None:
        return quantized._apply_quantized(op, inputs)
    else:
        forward, arrays, show_strides = _prepare(op, inputs)
    try:
        result = where._context().run(forward, *arrays)
    except MemoryError:
        result = with_idle_memory(type(op).__name__, where._context().run, forward, *arrays)
    if type(result) is ndarray and result.base is None and result.flags.c_contiguous:
        for array in arrays:  # the usual case of `_wrap`, which is worth saving the call
            if result is array:
                result = copying.copy(result)
        # Only the strides of size 1 can be odd, and those matter only in a batch of images.
        natural = result.ndim < 4 or op.follows_strides
        output = wrap(result, where) if natural else wrap_result(result, where)
    else:
        show_strides = op.follows_strides if show_strides is None else show_strides
        if type(result) is tuple:
            outputs = tuple(_wrap(part, arrays, where, show_strides) for part in result)
            if edges is not None:
                op._edges = edges
                op._record_several(inputs, outputs)
            return cast("Tensor", outputs)
        output = _wrap(result, arrays, where, show_strides)
    if edges is not None:
        op._edges = edges
        output._edge = op._record(inputs, output)
    return output


# The same function, for ops whose ``forward`` returns a tuple.
apply_several = cast("Callable[..., tuple[Tensor, ...]]", apply)


def apply_in_place(op: Op, target: Tensor, *others: Any, uniform: bool = False) -> Tensor:
    """Runs an op whose result replaces its first input, which has the right shape and dtype.

    A ``uniform`` op gives every element the same value.
    """
    if state.modes:
        return _through_modes(partial(apply_in_place, uniform=uniform), op, (target, *others))
    if target._data is None and type(storage := target._storage) is HiddenStorage:
        with storage.lock:
            return _write(op, target, others, uniform)
    return _write(op, target, others, uniform)


def _write(op: Op, target: Tensor, others: Sequence[Any], uniform: bool) -> Tensor:
    inputs = (target, *others)
    edges = _edges(inputs) if state.grad_enabled else None
    check_history_can_change(target, edges is not None)
    arrays, sparse, context = [], False, target._device._context
    for value in inputs:
        if is_tensor(value):
            if value._dtype._category == QUANTIZED:
                return value._apply_quantized(op, inputs, in_place=True)
            if value._device is not target._device:
                return apply_in_place(op, *_on_one_device(inputs, target._device), uniform=uniform)
            value = value._values
            sparse = sparse or type(value) is CooArray
        arrays.append(value)
    if not is_sparse(target):
        check_memory(target, others, uniform)
    out = arrays[0]
    if edges is not None:
        op._edges = edges
        if op._saves_input(0):  # the value that is about to be lost
            if (
                op.fills_target
                and target._data is None
                and not sparse
                and not out.flags.c_contiguous
            ):
                # No one has seen hidden memory, so the result can take its place, with no copy.
                old, out = wrap_result(out, target._device), empty_like(out)
                old._edge = edges[0]
            else:
                old = target.clone()
            inputs = (old, *others)
        if op.saves or op.saves_crossed:
            op._save_inputs(inputs)
    if sparse:
        op._fusable = False
        if is_sparse(target):
            result = context().run(op.forward_sparse, *arrays)
            if result.indices is out.indices and result.dtype == out.dtype:  # the user may share it
                result = result.with_values(copying.copy_into(out.values, result.values))
            target._shared_storage().array = result
        else:
            context().run(op.forward_sparse_into, arrays[0], *arrays)
    elif op.widens and target._dtype._narrow:
        result = context().run(_prepare(op, inputs)[0], *arrays)
        copying.copy_into(out, namespace_of(target._device).asarray(result))
    else:
        context().run(op.forward_into, out, *arrays)
    if out is not arrays[0]:
        target._shared_storage().array = out
    target._counter[0] += 1
    if edges is not None and (edge := op._record((), target)) is not None:
        rewrite_history(target, edge)
    return target


def _through_modes(run: Callable[..., Any], op: Op, inputs: Sequence[Any]) -> Tensor:
    modes = state.modes
    state.modes = modes[:-1]
    try:
        result: Tensor = modes[-1].forward(op, inputs, run)
        return result
    finally:
        state.modes = modes


def _edges(inputs: Sequence[Any]) -> list[Edge | None] | None:
    """Where each input's gradient goes; None if no input needs one."""
    edges: list[Edge | None] = []
    for value in inputs:
        if not isinstance(value, TensorData):
            edges.append(None)
        else:
            edges.append(value._edge if value._view is None else current_edge(value))  # type: ignore[arg-type]
    return edges if any(edges) else None


def _on_one_device(inputs: Sequence[Any], *required: device) -> list[Any]:
    """The inputs, with 0-d tensors on the CPU, which count as numbers, moved to the others."""
    tensors = [value for value in inputs if is_tensor(value)]
    devices = {t._device for t in tensors if t._device is not CPU or t._values.ndim}
    devices.update(required)
    if len(devices) > 1:
        raise RuntimeError(
            "Expected all tensors to be on the same device, but found at least two devices, "
            + " and ".join(sorted(map(str, devices)))
        )
    (where,) = devices
    return [value.to(where) if is_tensor(value) else value for value in inputs]


def _quantized_among(inputs: Sequence[Any]) -> Tensor | None:
    return next((x for x in inputs if is_tensor(x) and x._dtype._category == QUANTIZED), None)


def apply_view(op: ViewOp, source: Tensor) -> Tensor:
    """``apply`` for a view, whose result shares the source's memory and version counter."""
    if state.modes:
        return _through_modes(apply, op, (source,))
    recording = state.grad_enabled
    edge = current_edge(source) if recording and op.differentiable else None
    if source._data is None and is_sparse(source):
        output = wrap_result(op.forward_sparse(source._values), source._device)
    else:
        array = op.forward(visible_array(source) if source._data is None else source._data)
        output = op._wrap_view(array, source, recording)
    if edge is not None:
        op._edges = (edge,)
        output._edge = op._record((source,), output)
    return output


def _prepare(op: Op, inputs: Sequence[Any]) -> tuple[Callable[..., Any], list[Any], bool]:
    """The kernel, its arrays and whether strides show, for hidden, sparse or narrow inputs."""
    tensors = [value for value in inputs if is_tensor(value)]
    forward, show_strides = op.forward, op.follows_strides
    if any(map(is_sparse, tensors)):
        forward, op._fusable = op.forward_sparse, False
    elif show_strides and any(tensor._data is None for tensor in tensors):
        # A hidden layout passes to the result, unless an input's real strides have a say.
        show_strides = any(t._data is not None and is_permuted(t._data) for t in tensors)
        for tensor in tensors if show_strides else ():
            visible_array(tensor)
    narrow = next((tensor._dtype for tensor in tensors if tensor._dtype._narrow), None)
    if narrow is not None and op.widens and forward == op.forward:
        forward, op._fusable = partial(_in_32_bits, forward, narrow), False
    return forward, [v._values if is_tensor(v) else v for v in inputs], show_strides


def _in_32_bits(forward: Callable[..., Any], narrow: Any, *arrays: Any) -> Any:
    real = narrow.to_real()
    widened: dict[Any, Any] = {real._numpy: np.dtype(np.float32)}
    if narrow.is_complex:
        widened[narrow._numpy] = np.dtype(np.complex64)
    rounded = {wide: small for small, wide in widened.items()}

    def convert(array: Any, table: dict[Any, Any]) -> Any:
        wanted = table.get(getattr(array, "dtype", None))
        if wanted is None:
            return array
        return copying.cast(np.asarray(array) if np.isscalar(array) else array, wanted)

    result = forward(*[convert(array, widened) for array in arrays])
    if type(result) is tuple:
        return tuple(convert(part, rounded) for part in result)
    return convert(result, rounded)


def _wrap(result: Array, arrays: Sequence[Any], where: device, show_strides: bool) -> Tensor:
    """Makes sure that a kernel's result is an array with memory of its own."""
    if type(result) is not ndarray:
        if isinstance(result, np.generic):  # how NumPy gives a 0-d result
            return wrap(np.asarray(result), where)
        if type(result) is CooArray:
            return wrap_result(result, where)
        if type(result) is Moved:
            return wrap_result(result.array, result.where, show_strides)
        result = namespace_of(where).asarray(result)
    owner = result.base
    if owner is None or isinstance(owner, Block):
        for array in arrays:
            if result is array:
                return wrap(copying.copy(result), where)
        if result.flags.c_contiguous and result.ndim < 4:
            return wrap(result, where)
    elif _is_borrowed(result, owner, arrays):
        return wrap(copying.copy(result), where)
    return wrap_result(result, where, show_strides)


def _is_borrowed(view: Array, owner: Any, arrays: Sequence[Any]) -> bool:
    if not getattr(view.flags, "writeable", True):
        return True
    lender: object = getattr(owner, "base", None)
    if type(owner) is ndarray and (lender is None or isinstance(lender, Block)):
        for array in arrays:  # NumPy points every view of such memory straight at its owner
            if array is owner or getattr(array, "base", None) is owner:
                return True
        return False
    return any(type(x) is type(view) and np.may_share_memory(view, x) for x in arrays)
