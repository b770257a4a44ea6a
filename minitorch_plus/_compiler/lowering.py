"""The rule by which each kind of primitive becomes a recipe.

A rule takes the op, the recipe, the results' windows, and the operands as windows, numbers or None.
Only work that can't fail has one, so no error is ever raised late. Indices are checked first.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any

import numpy as np

from .._core import CPU, HIDDEN, Array, Spec, spec_of
from .._core.dtypes import dtype_of
from .._core.strides import is_dense, is_permuted, may_overlap_itself, memory_order
from .._dispatch.accumulate import Accumulate
from .._dispatch.filled import Filled
from .._dispatch.plans.plan import Plan
from .._dispatch.total import Total
from .._kernels.cpu.launching import REALS
from .._kernels.reference import row_formulas
from .._kernels.reference.indexing import check_bounds
from .._ops.activation.glu import Glu
from .._ops.activation.glu_backward import gated
from .._ops.copying.assign import Assign
from .._ops.copying.copy import Copy
from .._ops.dropout.dropout import Dropout
from .._ops.embedding.embedding import Embedding, valid_rows
from .._ops.indexing.checks import in_bounds
from .._ops.indexing.gather import Gather
from .._ops.indexing.index_put import IndexPut
from .._ops.indexing.index_select import IndexSelect
from .._ops.indexing.scatter import Scatter
from .._ops.normalization.layer_norm import LayerNorm
from .._ops.pointwise.comparison import Relation
from .._ops.pointwise.into import Into
from .._ops.pointwise.mul_backward import MulBackward
from .._ops.pointwise.pointwise import Pointwise
from .._ops.products.linear import Linear
from .._ops.products.linear_backward import LinearBackward
from .._ops.products.matmul import Matmul
from .._ops.reduction.extreme import Extreme
from .._ops.reduction.reduction import Reduction
from .._ops.reduction.sum import Sum
from .._ops.reduction.sum_backward import SumBackward
from .._ops.reduction.vector_norm import VectorNorm
from .._ops.shaping.cat import Cat
from .._ops.shaping.cat_backward import CatBackward
from .._ops.softmax.softmax import Softmax
from .._ops.softmax.softmax_backward import SoftmaxBackward
from .recipe import Recipe
from .window import Window

Results = Sequence[Any]


@singledispatch
def lower(op: Any, recipe: Recipe, results: Results, *operands: Any) -> None:
    raise NotImplementedError("it has a kernel of its own")


def has_rule(op: Any) -> bool:
    return lower.dispatch(type(op)) is not lower.dispatch(object)


def recipe_for(plan: Plan, operands: Sequence[Any]) -> Recipe:
    """For operands that are numbers, None, or specs with the strides that their arrays have."""
    specs = [x for x in operands if type(x) is Spec]
    where = specs[0].device if specs else plan.results.device
    recipe = Recipe(plan.op.name(), len(operands), where, getattr(plan, "several", True))
    follows = isinstance(plan.op, Pointwise) or (type(plan.op) is Copy and not plan.op.order)
    hidden = any(type(x) is Spec and x.form == HIDDEN for x in plan.signature)
    results = []
    for shown in getattr(plan, "specs", ()):
        spec = shown
        if shown and not is_dense(shown):
            raise NotImplementedError("its result has gaps")
        if hidden and follows and shown.c_contiguous and shown.ndim > 2:
            spec = shown.like(order=memory_order(*specs))  # as an eager kernel passes it on
            spec, shown = (spec, shown.marked(HIDDEN)) if is_permuted(spec) else (shown, shown)
        recipe.shown.append(shown)
        results.append(recipe.new(spec))
    windows = [
        Window(at, 0, x.shape, x.strides, x.dtype._numpy) if type(x) is Spec else x
        for at, x in enumerate(operands)
    ]
    lower(plan.op, recipe, results, *windows)
    return recipe


def _as_element(number: Any, like: Window) -> Any:
    """A number that meets 16-bit floats, rounded as one of them."""
    halves = type(number) in (int, float) and dtype_of(like.dtype)._narrow
    return float(like.dtype.type(number)) if halves else number


@lower.register
def _pointwise(op: Pointwise, recipe: Recipe, results: Results, *operands: Any) -> None:
    if len(results) != 1:
        raise NotImplementedError("it has several results")
    if isinstance(op, Relation):
        operands = operands[0], _as_element(operands[1], operands[0])
    recipe.map(op.compute, operands, results[0])


@lower.register
def _in_place(op: Into, recipe: Recipe, results: Results, *operands: Any) -> None:
    lower(op.op, recipe, operands[-1:], *operands[:-1])


@lower.register
def _copy(op: Copy, recipe: Recipe, results: Results, x: Window) -> None:
    if recipe.device is CPU and x.dtype == results[0].dtype == np.int64:  # such as shifted labels
        raise NotImplementedError("it copies indices, whose check would wait for all before it")
    recipe.copy(x, results[0])


@lower.register
def _assign(op: Assign, recipe: Recipe, results: Results, target: Window, new: Any) -> None:
    recipe.copy(_as_element(new, target), target)


@lower.register
def _filled(op: Filled, recipe: Recipe, results: Results, number: Any) -> None:
    if number is None:  # what fills it, such as a draw, would have to wait for the whole stretch
        raise NotImplementedError("it only allocates")
    recipe.copy(_as_element(number, results[0]), results[0])


def _scaled_if_kept(x: Array, mask: Array, scale: float) -> Array:
    return x * (mask.astype(x.dtype) * scale)


@lower.register
def _dropout(op: Dropout, recipe: Recipe, results: Results, x: Window, mask: Window) -> None:
    recipe.map(_scaled_if_kept, [x, mask, op.scale], results[0])


@lower.register
def _cat(op: Cat, recipe: Recipe, results: Results, *parts: Window) -> None:
    out, last = results[0], len(results[0].shape) - 1
    # Along another dimension it is often a cache, whose length would make each stretch a new one.
    if op.dim not in (-1, last) or len(parts) > 4:
        raise NotImplementedError("it joins whole rows, or many parts")
    for part, piece in zip(parts, _pieces(out, last, [x.shape[-1] for x in parts]), strict=True):
        recipe.copy(part, piece)


@lower.register
def _cat_backward(op: CatBackward, recipe: Recipe, results: Results, grad: Window) -> None:
    for piece, out in zip(_pieces(grad, op.dim, op.lengths), results, strict=True):
        recipe.copy(piece, out)


def _pieces(x: Window, dim: int, lengths: Sequence[int]) -> list[Window]:
    starts = itertools.accumulate(lengths, initial=0)
    return [x.narrowed(dim, start, length) for start, length in zip(starts, lengths, strict=False)]


@lower.register
def _glu(op: Glu, recipe: Recipe, results: Results, x: Window) -> None:
    recipe.map(gated, _pieces(x, op.dim, [x.shape[op.dim] // 2] * 2), results[0])


@lower.register
def _accumulate(
    op: Accumulate, recipe: Recipe, results: Results, total: Window, grad: Window, *places: int
) -> None:
    whole = spec_of(total.shape, dtype_of(total.dtype), CPU, total.strides)
    view = op.view.infer(whole, *map(type, places))
    if may_overlap_itself(view.shape, view.strides):
        raise NotImplementedError("elements of its target share memory")
    part = Window(0, op.view.start(whole, *places), view.shape, view.strides, total.dtype)
    recipe.map(np.add, [part, grad], part)


@lower.register
def _total(op: Total, recipe: Recipe, results: Results, first: Window, *others: Window) -> None:
    if dtype_of(first.dtype)._narrow or not others:
        raise NotImplementedError("it rounds only once")
    for term in others:
        recipe.map(np.add, [first, term], first := results[0])


@lower.register
def _mul_backward(op: MulBackward, recipe: Recipe, results: Results, *operands: Window) -> None:
    grad, a, b = operands
    recipe.map(np.multiply, [grad, b], results[0])
    recipe.map(np.multiply, [grad, a], results[1])


def _mean(x: Array, divisor: int) -> Array:
    total = x.sum(-1, keepdims=True)
    return total if divisor == 1 else total / divisor


def _largest(x: Array) -> Array:
    return x.max(-1, keepdims=True)


def _smallest(x: Array) -> Array:
    return x.min(-1, keepdims=True)


def _length(x: Array) -> Array:
    return np.sqrt((x * x).sum(-1, keepdims=True))


def _reduce_rows(
    op: Reduction, recipe: Recipe, out: Window, function: Callable[..., Any], x: Window, *more: int
) -> None:
    axes = [axis for axis in op.axes if x.shape[axis] > 1]
    out = out.reshaped(*op.kept(x.shape))
    if len(axes) > 1 and x.is_row_major and math.prod(x.shape[axes[0] :]) * out.size == x.size:
        x, out, axes = x.reshaped(out.size, x.size // out.size), out.reshaped(out.size, 1), [1]
    if len(axes) != 1:
        raise NotImplementedError("its axes are not one row")
    recipe.along_rows(function, [x, *more], out, axes[0])


@lower.register
def _sum(op: Sum, recipe: Recipe, results: Results, x: Window) -> None:
    out = results[0]
    others = [dim for dim, size in enumerate(x.shape) if size > 1 and dim not in op.axes]
    if x.dtype not in REALS:
        raise NotImplementedError("it adds no real floats")
    if out.size == x.size:
        recipe.copy(x, out.reshaped(*x.shape))
    elif others and x.strides[others[-1]] == x.dtype.itemsize:
        recipe.add_rows(x, out.reshaped(*op.kept(x.shape)), op.divisor)
    else:
        _reduce_rows(op, recipe, out, _mean, x, op.divisor)


@lower.register
def _extreme(op: Extreme, recipe: Recipe, results: Results, x: Window) -> None:
    _reduce_rows(op, recipe, results[0], _largest if op.largest else _smallest, x)


@lower.register
def _norm(op: VectorNorm, recipe: Recipe, results: Results, x: Window) -> None:
    if op.p != 2 or x.dtype not in REALS:
        raise NotImplementedError("it is no Euclidean norm of real floats")
    _reduce_rows(op, recipe, results[0], _length, x)


@lower.register
def _sum_backward(op: SumBackward, recipe: Recipe, results: Results, grad: Window) -> None:
    share = recipe.row_major(grad).reshaped(*op.sum.kept(op.shape))
    if op.divisor == 1:
        recipe.copy(share, results[0])
    else:
        recipe.map(np.divide, [share, op.divisor], results[0])


@lower.register
def _softmax(op: Softmax, recipe: Recipe, results: Results, x: Window) -> None:
    _last_axis(row_formulas.log_softmax if op.log else row_formulas.softmax, op, recipe, results, x)


@lower.register
def _softmax_backward(op: SoftmaxBackward, recipe: Recipe, results: Results, *given: Any) -> None:
    formula = row_formulas.log_softmax_backward if op.log else row_formulas.softmax_backward
    _last_axis(formula, op, recipe, results, *given)


def _last_axis(formula: Any, op: Any, recipe: Recipe, results: Results, *given: Window) -> None:
    shape = results[0].shape
    if not shape or op.axis not in (-1, len(shape) - 1) or given[0].shape != shape:
        raise NotImplementedError("it works down columns")
    recipe.along_rows(formula, given, results[0], len(shape) - 1)


@lower.register
def _layer_norm(op: LayerNorm, recipe: Recipe, results: Results, x: Window, *others: Any) -> None:
    (y, mean, rstd), last = results, len(x.shape) - 1
    if len(op.shape) > 1 or not y.is_row_major:
        raise NotImplementedError("its axes are not one row")
    statistics = [column and column.reshaped(*x.shape[:-1], 1) for column in (mean, rstd)]
    recipe.along_rows(_normalised, [x, *others, op.eps, x.shape[-1], *statistics], y, last)


def _normalised(x: Array, *others: Any) -> Array:
    """Any element serves as the first, and to read that one apart would stop fusion."""
    return row_formulas.layer_norm(x, _largest(x), *others)


@lower.register
def _matmul(op: Matmul, recipe: Recipe, results: Results, a: Window, b: Window) -> None:
    a = a.transposed() if op.transposes_a and len(a.shape) > 1 else _at_least_a_row(a)
    recipe.product(a, b.transposed() if op.transposes_b else b, None, results[0])


@lower.register
def _linear(op: Linear, recipe: Recipe, results: Results, x: Window, *others: Any) -> None:
    weight, bias = others
    recipe.product(_at_least_a_row(x), weight.transposed(), bias, results[0])


@lower.register
def _linear_backward(op: LinearBackward, recipe: Recipe, results: Results, *operands: Any) -> None:
    (grad, x, weight), (grad_x, grad_weight, grad_bias) = operands, results
    rows = _rows(recipe, grad)
    if grad_bias:
        _sum(Sum((0,), False), recipe, [grad_bias], rows)
    if grad_x:
        recipe.product(rows, weight, None, grad_x)
    if grad_weight:
        recipe.product(rows.transposed(), _rows(recipe, x), None, grad_weight)


def _at_least_a_row(x: Window) -> Window:
    return x if len(x.shape) > 1 else x._replace(shape=(1, *x.shape), strides=(0, *x.strides))


def _rows(recipe: Recipe, x: Window) -> Window:
    return recipe.row_major(x).reshaped(x.size // x.shape[-1], x.shape[-1])


@lower.register
def _index_select(op: IndexSelect, recipe: Recipe, results: Results, *operands: Window) -> None:
    x, index = operands
    recipe.indices.append((index.buffer, op.checked, x.shape[op.dim]))
    recipe.at_indices("read", x, op.dim, index, results[0], slices=True)


@lower.register
def _embedding(op: Embedding, recipe: Recipe, results: Results, *operands: Window) -> None:
    table, index = operands
    recipe.indices.append((index.buffer, valid_rows, table.shape[0], IndexError))
    recipe.at_indices("read", table, 0, index, results[0], slices=True)


@lower.register
def _index_put(op: IndexPut, recipe: Recipe, results: Results, *operands: Any) -> None:
    target, values, *before, index = operands
    if not op.accumulate or any(before) or not index or index.dtype.kind != "i":
        raise NotImplementedError("it does not add at one tensor of indices")
    dim = len(before)
    shape = *target.shape[:dim], *index.shape, *target.shape[dim + 1 :]
    recipe.indices.append((index.buffer, check_bounds, target.shape[dim], dim, True))
    recipe.at_indices("add", target, dim, index, values.broadcast_to(shape), slices=True)


@lower.register
def _gather(op: Gather, recipe: Recipe, results: Results, x: Window, index: Window) -> None:
    recipe.indices.append((index.buffer, in_bounds, x, op.dim))
    recipe.at_indices("read", x, op.dim, index, results[0], slices=False)


@lower.register
def _scatter(op: Scatter, recipe: Recipe, results: Results, *operands: Window) -> None:
    target, values, index = operands
    if not op.accumulate:
        raise NotImplementedError("it does not add")
    recipe.indices.append((index.buffer, in_bounds, target, op.dim))
    recipe.at_indices("add", target, op.dim, index, values, slices=False)
