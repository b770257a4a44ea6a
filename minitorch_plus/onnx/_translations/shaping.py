"""Ops that copy, join and rearrange."""

from __future__ import annotations

from typing import Any

from ..._core import Spec
from ..._ops.copying.assign import Assign
from ..._ops.copying.copy import Copy
from ..._ops.copying.transfer import Transfer
from ..._ops.padding.constant_pad import ConstantPad
from ..._ops.shaping.cat import Cat
from ..._ops.shaping.flip import Flip
from ..._ops.shaping.roll import Roll
from ..._ops.shaping.stack import Stack
from ..._ops.shaping.triangle import Triangle
from .._graph.value import Value
from .._sizes.symbol import same
from .tables import decomposes, translates
from .views import END, same_shape


@translates(Copy, Transfer)
def _copy(op: Copy, y: Spec, x: Value) -> Value:
    return x.to(y.dtype)


@translates(Assign)
def _assign(op: Assign, y: Spec, target: Value, new: Any) -> Value:
    value = target.graph.scalar(new, y.dtype)
    return value if type(new) is Value and same_shape(new.shape, y.shape) else value.expand(y.shape)


decomposes(Stack)(Stack.decompose)


@translates(Cat)
def _cat(op: Cat, y: Spec, first: Value, *others: Value) -> Value:
    return first.op("Concat", *others, axis=op.dim % y.ndim) if others else first


@translates(Flip)
def _flip(op: Flip, y: Spec, x: Value) -> Value:
    for dim in op.dims if x.ndim else ():
        x = x.slice(dim, -1, -END, -1)
    return x


@translates(Roll)
def _roll(op: Roll, y: Spec, x: Value) -> Value:
    return x.slice(op.dim, op.count, END).op("Concat", x.slice(op.dim, 0, op.count), axis=op.dim)


@translates(Triangle)
def _triangle(op: Triangle, y: Spec, x: Value) -> Any:
    rows, columns = map(x.graph.range, x.shape[-2:])
    offsets = columns - rows.unsqueeze(1)
    return (offsets >= op.diagonal if op.upper else offsets <= op.diagonal).op("Where", x, 0)


@translates(ConstantPad)
def _constant_pad(op: ConstantPad, y: Spec, x: Value, value: Any) -> Value:
    befores, afters = zip(*op.widths, strict=True)
    widths = befores + afters
    return x if all(same(width, 0) for width in widths) else x.op("Pad", widths, value)
