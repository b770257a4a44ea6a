"""Decides how a primitive runs for one signature."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..._core import CPU, HIDDEN, SPARSE, Spec, state
from ..._core.device import device
from ..._core.dtype import QUANTIZED
from ..bind import bind
from ..fused import Fused
from ..interpreter import existing
from ..memory import reveal
from ..primitive import Primitive
from ..view_primitive import ViewPrimitive
from ..wrapping import is_tensor
from ..write import Write
from .detour import Detour
from .kernel_plan import KernelPlan
from .plan import Plan
from .view_plan import ViewPlan
from .write_plan import WritePlan


def make_plan(op: Primitive, signature: Sequence[Any]) -> Plan:
    """Raises if the operands don't suit the op."""
    specs = [item for item in signature if type(item) is Spec]
    is_view = isinstance(op, ViewPrimitive) and specs[0].form != SPARSE
    sparse = any(spec.form == SPARSE for spec in specs)
    route: Callable[..., Any]
    if len({id(spec.device) for spec in specs}) > 1:
        written = [signature[op.writes[0]]] if isinstance(op, Write) else []
        route = partial(_on_one_device, op, _common_device(specs, written))
    elif is_view and specs[0].form == HIDDEN:
        route = partial(_revealed, op)
    elif not is_view and any(spec.dtype._category == QUANTIZED for spec in specs):
        route = partial(_quantized, op)
    elif sparse and isinstance(op, Fused):
        route = op.decompose
    elif existing and (plan := _interpreters_plan(op, signature)):
        return plan
    elif (results := op.infer(*signature)) is NotImplemented:
        route = op.decompose
    elif sparse and type(op).decompose_sparse is not Primitive.decompose_sparse:
        route = op.decompose_sparse
    else:
        kind = ViewPlan if is_view else WritePlan if isinstance(op, Write) else KernelPlan
        return kind(op, signature, results)
    return Detour(op, signature, route)


def _interpreters_plan(op: Primitive, signature: Sequence[Any]) -> Plan | None:
    plans = (interpreter.plan(op, signature) for interpreter in state.interpreters)
    return next(filter(None, plans), None)


def _common_device(specs: Sequence[Spec], written: Sequence[Spec]) -> device:
    """Where the op runs. A 0-d tensor on the CPU counts as a number, unless it is written to."""
    devices = {s.device for s in specs if s.device is not CPU or s.ndim}
    devices.update(spec.device for spec in written)
    if len(devices) > 1:
        raise RuntimeError(
            "Expected all tensors to be on the same device, but found at least two devices, "
            + " and ".join(sorted(map(str, devices)))
        )
    return devices.pop()


def _on_one_device(op: Primitive, where: device, *operands: Any) -> Any:
    return bind(op, *[x.to(where) if is_tensor(x) else x for x in operands])


def _revealed(op: Primitive, source: Any, *others: Any) -> Any:
    reveal(source)
    return bind(op, source, *others)


def _quantized(op: Primitive, *operands: Any) -> Any:
    first = next(x for x in operands if is_tensor(x) and x._dtype._category == QUANTIZED)
    return first._apply_quantized(op, operands)
