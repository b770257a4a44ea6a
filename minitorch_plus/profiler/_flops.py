"""The arithmetic in each primitive, for the profiler, the flop counter and ``summary``.

A primitive is spelled as calls of PyTorch's operators, for which users may have formulas of their
own. A formula takes an operator's arguments, with shapes in place of tensors.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from .._core import Shape
from .._dispatch import Primitive
from .._ops.attention.attention import Attention
from .._ops.attention.attention_backward import AttentionBackward
from .._ops.convolution.convolution_backward import ConvolutionBackward
from .._ops.convolution.convolution_pass import INPUT, WEIGHT, Convolution
from .._ops.custom.custom_call import CustomCall
from .._ops.custom.nesting import Nesting
from .._ops.custom.packet import OpOverloadPacket, packet_named
from .._ops.products.linear import Linear
from .._ops.products.linear_backward import LinearBackward
from .._ops.products.matmul import Matmul
from .._ops.recurrent.recurrence import Recurrence
from .._ops.recurrent.recurrence_backward import RecurrenceBackward

Formula: TypeAlias = Callable[..., int]
Formulas: TypeAlias = Mapping[OpOverloadPacket, Formula]
Call: TypeAlias = tuple[str, tuple[Any, ...], Any]  # the operator, its arguments and its result


def _product(*shapes: Shape, out_shape: Shape) -> int:
    return 2 * math.prod(out_shape) * shapes[-2][-1]


def _convolution(x: Shape, weight: Shape, *settings: Any, out_shape: Shape) -> int:
    transposed = settings[4]
    return 2 * math.prod(x if transposed else out_shape) * math.prod(weight[1:])


def _convolution_backward(grad: Shape, x: Shape, weight: Shape, *rest: Any, out_shape: Any) -> int:
    *settings, groups, (by_input, by_weight, _) = rest
    # PyTorch counts the weight's gradient as if there were no groups.
    return _convolution(x, weight, *settings, out_shape=grad) * int(by_input + by_weight * groups)


def aten(name: str) -> OpOverloadPacket:
    """The key of one of PyTorch's operators."""
    return packet_named(f"aten::{name}")


formulas: dict[OpOverloadPacket, Formula] = {
    **{aten(name): _product for name in ("mm", "addmm", "bmm", "baddbmm")},
    aten("convolution"): _convolution,
    aten("convolution_backward"): _convolution_backward,
}
SPELLED = frozenset(formulas)  # the operators in which primitives are spelled


def counts(
    op: Primitive,
    operands: Sequence[Any],
    result: Any,
    table: Formulas = formulas,
    product: str = "bmm",
    needs: Callable[[int], bool] = lambda index: True,
) -> Iterator[tuple[OpOverloadPacket, int]]:
    """The operators that a primitive's run stands for, and the flops of each.

    Args:
        op: The primitive.
        operands: What it took.
        result: What it gave.
        table: The formulas. An operator that has none is left out.
        product: The operator that a ``Matmul`` stands for.
        needs: In a backward pass, whether the running node's input needs its gradient.
    """
    if isinstance(op, CustomCall):
        if op.packet in table:
            args, kwargs = operands[-1].filled(operands[:-1])
            yield op.packet, apply(table[op.packet], args, kwargs, result[-1].filled(result[:-1]))
        return
    for name, shapes, out_shape in _calls(op, operands, result, product, needs):
        if aten(name) in table:
            yield aten(name), table[aten(name)](*shapes, out_shape=out_shape)


def apply(formula: Formula, args: Sequence[Any], kwargs: dict[str, Any], result: Any) -> int:
    """A formula's count for a call on tensors."""
    if getattr(formula, "_get_raw", False):
        return formula(*args, **kwargs, out_val=result)
    tensors, nesting = Nesting.split((args, kwargs, result))
    args, kwargs, out_shape = nesting.filled(x.shape for x in tensors)
    return formula(*args, **kwargs, out_shape=out_shape)


def _calls(
    op: Primitive, operands: Sequence[Any], result: Any, product: str, needs: Callable[[int], bool]
) -> Iterator[Call]:
    shapes: list[Any] = [getattr(x, "shape", None) for x in operands]
    match op:
        case Matmul():
            *batch, rows, columns = result.shape if result.ndim > 1 else (1, *result.shape)
            depth = shapes[0][-2 if op.transposes_a else -1]
            yield _matrices(product, math.prod(batch), rows, depth, columns)
        case Linear():
            x, (outputs, inputs), bias = shapes
            yield _matrices("addmm" if bias else "mm", 1, math.prod(x[:-1]), inputs, outputs)
        case LinearBackward():
            grad, x, weight = shapes
            if weight:
                yield _matrices("mm", 1, math.prod(grad[:-1]), *weight)
            if x:
                yield _matrices("mm", 1, grad[-1], math.prod(grad[:-1]), x[-1])
        case Convolution() if op.keeps_format:  # and so is no gradient
            yield "convolution", (*shapes[:3], *_settings(op, op.computes == INPUT)), result.shape
        case Convolution():
            yield _convolution_gradients(op, False, op.computes != WEIGHT, op.computes == WEIGHT)
        case ConvolutionBackward():
            wanted = shapes[1] is not None, shapes[2] is not None, op.wants_bias
            yield _convolution_gradients(op.convolution, op.convolution.computes == INPUT, *wanted)
        case Attention():
            yield from _attention(shapes[0], shapes[1], shapes[2], 1, 1)
        case AttentionBackward():
            q, k, v = map(needs, range(3))
            yield from _attention(shapes[2], shapes[3], shapes[4], q + k, (q or k) + v)
        case Recurrence():
            for outputs, inputs in _recurrent_weights(op, shapes):
                added = outputs == shapes[0][1]
                yield _matrices("addmm" if added else "mm", 1, shapes[0][0], inputs, outputs)
        case RecurrenceBackward():
            yield from _recurrence_gradients(op, shapes[-len(op.wanted) :], operands[-1])


def _matrices(name: str, batch: int, rows: int, depth: int, columns: int) -> Call:
    stack, rows = ((batch,), rows) if name.endswith("bmm") else ((), batch * rows)
    a, b, out = (*stack, rows, depth), (*stack, depth, columns), (*stack, rows, columns)
    return name, (out, a, b) if "add" in name else (a, b), out


def _settings(op: Convolution, transposed: bool) -> tuple[Any, ...]:
    g = op.geometry
    sides = zip(g.size, g.output, g.kernel, g.stride, g.padding, g.dilation, strict=True)
    extra = [transposed * (n - (m - 1) * s + 2 * p - d * (k - 1) - 1) for n, m, k, s, p, d in sides]
    return list(g.stride), list(g.padding), list(g.dilation), transposed, extra, g.groups


def _convolution_gradients(op: Convolution, transposed: bool, *wanted: bool) -> Call:
    g, mask = op.geometry, [*wanted, False][:3]
    x, grad = (g.output_shape, g.input_shape) if transposed else (g.input_shape, g.output_shape)
    results = [s if m else None for s, m in zip((x, g.weight_shape, grad[1:2]), mask, strict=True)]
    arguments = grad, x, g.weight_shape, grad[1:2], *_settings(op, transposed), mask
    return "convolution_backward", arguments, tuple(results)


def _attention(q: Shape, k: Shape, v: Shape, by_keys: int, by_values: int) -> list[Call]:
    """So many products of the size of ``q @ k.mT``, and so many of that of ``weights @ v``."""
    heads = q[0] * q[1]
    scores = _matrices("bmm", heads, q[2], q[3], k[2])
    return [scores] * by_keys + [_matrices("bmm", heads, q[2], *v[2:])] * by_values


def _recurrent_weights(op: Recurrence, shapes: Sequence[Any]) -> list[Shape]:
    """The hidden weight's shape, and the projection's if there is one."""
    return [shape for shape in shapes[1 + op.state_count : -1] if shape and len(shape) == 2]


def _recurrence_gradients(op: RecurrenceBackward, shapes: list[Any], steps: Any) -> Iterator[Call]:
    rows, first_weight = shapes[0][0], 1 + op.recurrence.state_count
    for index, (outputs, inputs) in enumerate(_recurrent_weights(op.recurrence, shapes)):
        skipped = 0 if index or op.wanted[1] else int(steps[0, 1])  # those of the initial state
        yield _matrices("mm", 1, rows - skipped, outputs, inputs)
        if op.wanted[first_weight + index]:
            yield _matrices("mm", 1, outputs, rows, inputs)
