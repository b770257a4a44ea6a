"""Recurrent layers: for each time step, a matrix product and one kernel for all the gates."""

from __future__ import annotations

from typing import Any

from ..._core import Array, namespace
from ..reference.matmul import matmul
from .launch import over_elements, suits
from .layouts import dense, fresh


def _cell(name: str, state: Array, first: int, rows: int, last: int, *arrays: Array) -> None:
    size = state.shape[1]
    over_elements(f"recurrent.{name}", state, rows * size, *arrays, first, rows * size, size, last)


def elman(x: Array, h: Array, weight: Array, steps: Array, relu: bool) -> Any:
    if not suits(x, h, weight):
        return NotImplemented
    x, h, out, before = dense(x), h.copy(), fresh(x, *x.shape), fresh(x, *x.shape)
    for first, n in steps.tolist():
        _cell("elman", h, first, n, relu, x, dense(matmul(h[:n], weight.T, None)), h, out, before)
    return out, h, before


def elman_gradients(
    grad: Array, grad_h: Array, out: Array, weight: Array, steps: Array, relu: bool
) -> Any:
    if not suits(grad, grad_h, out, weight):
        return NotImplemented
    grad, grad_h, out, grad_x = dense(grad), grad_h.copy(), dense(out), fresh(out, *out.shape)
    for first, n in steps[::-1].tolist():
        _cell("elman_gradients", grad_h, first, n, relu, grad, grad_h, out, grad_x)
        grad_h[:n] = matmul(grad_x[first : first + n], weight, None)
    return grad_x, grad_h


def gru(x: Array, h: Array, weight: Array, bias: Array | None, steps: Array) -> Any:
    if not suits(x, h, weight, bias):
        return NotImplemented
    x, h, shape = dense(x), h.copy(), (len(x), h.shape[1])
    out, before, gates = fresh(x, *shape), fresh(x, *shape), fresh(x, 4, *shape)
    for first, n in steps.tolist():
        hidden = dense(matmul(h[:n], weight.T, bias))
        _cell("gru", h, first, n, out.size, x, hidden, h, out, before, gates)
    return out, h, before, gates


def gru_gradients(
    grad: Array, grad_h: Array, before: Array, gates: Array, weight: Array, steps: Array
) -> Any:
    if not suits(grad, grad_h, before, gates, weight):
        return NotImplemented
    grad_h = grad_h.copy()
    grad_x, grad_hidden = (fresh(grad, len(grad), len(weight)) for _ in range(2))
    arrays = (dense(grad), grad_h, dense(before), dense(gates), grad_x, grad_hidden)
    for first, n in steps[::-1].tolist():
        _cell("gru_gradients", grad_h, first, n, grad.size, *arrays)
        direct = grad_h[:n]
        direct += matmul(grad_hidden[first : first + n], weight, None)
    return grad_x, grad_h, grad_hidden


def lstm(
    x: Array, h: Array, c: Array, weight: Array, projection: Array | None, steps: Array
) -> Any:
    if not suits(x, h, c, weight, projection):
        return NotImplemented
    x, h, c = dense(x), h.copy(), c.copy()
    out, before = fresh(x, len(x), h.shape[1]), fresh(x, len(x), h.shape[1])
    gates, shown = fresh(x, 6, len(x), c.shape[1]), h if projection is None else fresh(c, *c.shape)
    for first, n in steps.tolist():
        before[first : first + n] = h[:n]
        hidden = dense(matmul(h[:n], weight.T, None))
        _cell("lstm", c, first, n, gates.size // 6, x, hidden, c, shown, gates)
        if projection is not None:
            h[:n] = matmul(shown[:n], projection.T, None)
        out[first : first + n] = h[:n]
    return out, h, c, before, gates


def lstm_gradients(
    grad: Array,
    grad_h: Array,
    grad_c: Array,
    gates: Array,
    weight: Array,
    projection: Array | None,
    steps: Array,
) -> Any:
    if not suits(grad, grad_h, grad_c, gates, weight, projection):
        return NotImplemented
    xp, grad_h, grad_c, gates = namespace(grad), grad_h.copy(), grad_c.copy(), dense(gates)
    grad_x, grad_out = fresh(grad, len(grad), len(weight)), fresh(grad, *grad.shape)
    for first, n in steps[::-1].tolist():
        rows = slice(first, first + n)
        shown = xp.add(grad[rows], grad_h[:n], out=grad_out[rows])
        if projection is not None:
            shown = dense(matmul(shown, projection, None))
        _cell("lstm_gradients", grad_c, first, n, gates.size // 6, shown, grad_c, gates, grad_x)
        grad_h[:n] = matmul(grad_x[rows], weight, None)
    if projection is None:
        return grad_x, grad_h, grad_c, None
    return grad_x, grad_h, grad_c, matmul(grad_out.T, gates[3] * gates[5], None)
