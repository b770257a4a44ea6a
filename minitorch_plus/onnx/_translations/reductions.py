"""Reductions, scans and sorts."""

from __future__ import annotations

import math
from typing import Any

from ..._core import Spec
from ..._core.dtypes import bool_, int32, int64
from ..._dispatch import Tensor
from ..._kernels.reference import ordering
from ..._ops.creation.ranges import arange
from ..._ops.distance.all_pairs import AllPairs
from ..._ops.reduction.arg_extreme import ArgExtreme
from ..._ops.reduction.cumprod import Cumprod
from ..._ops.reduction.cumsum import Cumsum
from ..._ops.reduction.extreme import Extreme
from ..._ops.reduction.extreme_along import ExtremeAlong
from ..._ops.reduction.integer_sum import IntegerSum
from ..._ops.reduction.logsumexp import LogSumExp
from ..._ops.reduction.prod import Prod
from ..._ops.reduction.running_extreme import RunningExtreme
from ..._ops.reduction.sum import Sum
from ..._ops.reduction.truth import Truth
from ..._ops.reduction.variance import Variance
from ..._ops.reduction.vector_norm import VectorNorm
from ..._ops.softmax.softmax import Softmax
from ..._ops.sorting.sort import Order
from .._graph.value import Value
from .._sizes.symbol import same
from .tables import decomposes, translates


def _reduced(op_type: str, op: Any, x: Value) -> Value:
    return x.op(f"Reduce{op_type}", axes=op.axes, keepdims=int(op.keepdim)) if op.axes else x


@translates(Sum)
def _sum(op: Sum, y: Spec, x: Value) -> Value:
    return _reduced("Sum" if same(op.divisor, 1) else "Mean", op, x)


@translates(IntegerSum)
def _integer_sum(op: IntegerSum, y: Spec, x: Value) -> Value:
    return _reduced("Sum", op, x.to(int64))


@translates(Prod)
def _prod(op: Prod, y: Spec, x: Value) -> Value:
    return _reduced("Prod", op, x)


@translates(LogSumExp)
def _logsumexp(op: LogSumExp, y: Spec, x: Value) -> Value:
    return _reduced("LogSumExp", op, x)


@translates(Extreme)
def _extreme(op: Extreme | ExtremeAlong, y: Spec, x: Value) -> Value:
    return _reduced("Max" if op.largest else "Min", op, x.to(int32) if x.kind is bool_ else x)


@translates(ArgExtreme)
def _arg_extreme(op: ArgExtreme | ExtremeAlong, y: Spec, x: Value) -> Value:
    op_type = "ArgMax" if op.largest else "ArgMin"
    if len(op.axes) == 1:
        return x.op(op_type, axis=op.axes[0], keepdims=int(op.keepdim), kinds=[int64])
    return x.reshape([-1]).op(op_type, kinds=[int64]).reshape(y.shape)


@translates(ExtremeAlong)
def _extreme_along(op: ExtremeAlong, y: Spec, x: Value) -> tuple[Value, Value]:
    return _extreme(op, y, x), _arg_extreme(op, y, x)


@translates(Truth)
def _truth(op: Truth, y: Spec, x: Value) -> Any:
    truths = x.to(bool_)
    count = _reduced("Sum", op, (~truths if op.every else truths).to(int32))
    return count == 0 if op.every else count > 0


@decomposes(Variance)
def _variance(op: Variance, x: Tensor) -> Tensor:
    centred = x - x.mean(op.axes, True)
    variance = (centred * centred).sum(op.axes, op.keepdim) / op.freedom
    return variance.sqrt() if op.root else variance


@decomposes(VectorNorm)
def _vector_norm(op: VectorNorm, x: Tensor) -> Any:
    if op.p in (1, 2):
        return NotImplemented
    if math.isinf(op.p):
        return (x.abs().amax if op.p > 0 else x.abs().amin)(op.axes, op.keepdim)
    if op.p == 0:
        return (x != 0).sum(op.axes, op.keepdim)
    return (x.abs() ** op.p).sum(op.axes, op.keepdim) ** (1 / op.p)


@translates(VectorNorm)
def _plain_norm(op: VectorNorm, y: Spec, x: Value) -> Value:
    return _reduced(f"L{int(op.p)}", op, x) if op.axes else x.op("Abs")


@decomposes(AllPairs)
def _all_pairs(op: AllPairs, a: Tensor, b: Tensor) -> Tensor:
    return (a.unsqueeze(-2) - b.unsqueeze(-3)).norm(op.p, -1)


@translates(Cumsum)
def _cumsum(op: Cumsum, y: Spec, x: Value) -> Value:
    return x.op("CumSum", x.graph.scalar(op.axis, int64), reverse=int(op.from_end))


def _so_far(x: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    """The rows along an axis, and a mask of the elements up to each place in them."""
    places = arange(x.shape[axis], device=x.device)
    return x.transpose(axis, -1).unsqueeze(-2), places <= places[:, None]


@decomposes(Cumprod)
def _cumprod(op: Cumprod, x: Tensor) -> Tensor:
    rows, mask = _so_far(x, op.axis)
    return rows.where(mask, 1).prod(-1).transpose(op.axis, -1)


@decomposes(RunningExtreme)
def _running_extreme(op: RunningExtreme, x: Tensor) -> list[Tensor]:
    rows, mask = _so_far(x, op.axis)
    seen = rows.where(mask, rows[..., :1])
    values = seen.amax(-1, True) if op.largest else seen.amin(-1, True)
    last = (((rows == values) & mask) * arange(x.shape[op.axis], device=x.device)).amax(-1)
    return [part.transpose(op.axis, -1) for part in (values[..., 0], last)]


@translates(Softmax)
def _softmax(op: Softmax, y: Spec, x: Value) -> Value:
    op_type = "LogSoftmax" if op.log else "Softmax"
    if x.graph.opset >= 13:
        return x.op(op_type, axis=op.axis)
    # The older operators take all the dimensions from `axis` on.
    return x.moved(op.axis, -1, x.ndim).op(op_type, axis=x.ndim - 1).moved(-1, op.axis, x.ndim)


@translates(Order)
def _order(op: Order, y: Spec, x: Value, *settings: Any) -> Value:
    if op.find not in (ordering.argsort, ordering.top_indices):
        raise NotImplementedError
    if not x.ndim:
        return x.graph.scalar(0, int64)
    options: Any = {"axis": op.dim, "largest": int(settings[-1]), "kinds": [x.kind, int64]}
    return x.graph.ops("TopK", x, [y.shape[op.dim]], **options)[1]
