"""One direction of one recurrent layer over a whole sequence, and its gradients.

Sequences are packed: ``x`` has a row for each sequence at each time, and already holds the input's
part of every gate. ``steps`` is a host array of int64 pairs ``(first row, rows)``, in the order
of the visit. A step with ``n`` rows advances the first ``n`` states and leaves the rest.

Each forward kernel also returns ``before``, the state that entered each row, so that the
gradient of the weight is one large product after the loop.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..._core import Array, namespace
from ..allocation import empty
from ..dispatch import tunable
from .matmul import matmul


@tunable
def elman(x: Array, h: Array, weight: Array, steps: Array, relu: bool) -> tuple[Array, ...]:
    """The outputs, the last state, and ``before``."""
    xp, h = namespace(x), h.copy()
    out, before = _rows_like(x, h), _rows_like(x, h)
    for rows, n in _spans(steps):
        before[rows] = h[:n]
        total = matmul(h[:n], weight.T, None)
        total += x[rows]
        h[:n] = xp.maximum(total, 0, out=out[rows]) if relu else xp.tanh(total, out=out[rows])
    return out, h, before


@tunable
def elman_gradients(
    grad: Array, grad_h: Array, out: Array, weight: Array, steps: Array, relu: bool
) -> tuple[Array, Array]:
    """The gradients of ``x`` and of the first state."""
    grad_h = grad_h.copy()
    grad_x = (out > 0).astype(out.dtype) if relu else 1 - out * out
    for rows, n in _spans(steps[::-1]):
        grad_x[rows] *= grad[rows] + grad_h[:n]
        grad_h[:n] = matmul(grad_x[rows], weight, None)
    return grad_x, grad_h


@tunable
def gru(x: Array, h: Array, weight: Array, bias: Array | None, steps: Array) -> tuple[Array, ...]:
    """The outputs, the last state, ``before``, and ``gates``.

    ``gates`` is ``(4, rows, size)``: reset, update, candidate, and the state's part of the last.
    """
    xp, h = namespace(x), h.copy()
    out, before = _rows_like(x, h), _rows_like(x, h)
    gates = empty((4, *out.shape), x.dtype, xp)
    inputs = _by_gate(x, 3)
    for rows, n in _spans(steps):
        before[rows] = h[:n]
        hidden = _by_gate(matmul(h[:n], weight.T, bias), 3)
        reset, update, candidate, part = now = gates[:, rows]
        _sigmoid(xp.add(inputs[:2, rows], hidden[:2], out=now[:2]))
        part[...] = hidden[2]
        xp.tanh(inputs[2, rows] + reset * part, out=candidate)
        h[:n] = xp.add(candidate, update * (h[:n] - candidate), out=out[rows])
    return out, h, before, gates


@tunable
def gru_gradients(
    grad: Array, grad_h: Array, before: Array, gates: Array, weight: Array, steps: Array
) -> tuple[Array, Array, Array]:
    """The gradients of ``x``, of the first state, and of ``before @ weight.T + bias``."""
    grad_h = grad_h.copy()
    grad_x, grad_hidden = (_rows_like(grad, weight.T) for _ in range(2))
    for rows, n in _spans(steps[::-1]):
        reset, update, candidate, part = gates[:, rows]
        by_gate = _by_gate(grad_x[rows], 3)
        total = grad[rows] + grad_h[:n]
        taken = total * (1 - update)
        by_gate[2] = inner = taken * (1 - candidate * candidate)
        by_gate[1] = taken * update * (before[rows] - candidate)
        inner *= reset
        by_gate[0] = inner * part * (1 - reset)
        grad_hidden[rows] = grad_x[rows]
        _by_gate(grad_hidden[rows], 3)[2] = inner
        grad_h[:n] = total * update + matmul(grad_hidden[rows], weight, None)
    return grad_x, grad_h, grad_hidden


@tunable
def lstm(
    x: Array, h: Array, c: Array, weight: Array, projection: Array | None, steps: Array
) -> tuple[Array, ...]:
    """The outputs, the last ``h`` and ``c``, ``before``, and ``gates``.

    ``gates`` is ``(6, rows, size)``: input, forget, candidate, output, the cell before the step,
    and tanh of the cell after it.
    """
    xp, h, c = namespace(x), h.copy(), c.copy()
    out, before = _rows_like(x, h), _rows_like(x, h)
    gates = empty((6, len(x), c.shape[1]), x.dtype, xp)
    inputs = _by_gate(x, 4)
    for rows, n in _spans(steps):
        before[rows] = h[:n]
        write, forget, candidate, read, cell, squashed = now = gates[:, rows]
        xp.add(inputs[:, rows], _by_gate(matmul(h[:n], weight.T, None), 4), out=now[:4])
        _sigmoid(now[:2])
        _sigmoid(read)
        xp.tanh(candidate, out=candidate)
        cell[...] = c[:n]
        xp.tanh(xp.add(forget * cell, write * candidate, out=c[:n]), out=squashed)
        shown = read * squashed
        out[rows] = h[:n] = shown if projection is None else matmul(shown, projection.T, None)
    return out, h, c, before, gates


@tunable
def lstm_gradients(
    grad: Array,
    grad_h: Array,
    grad_c: Array,
    gates: Array,
    weight: Array,
    projection: Array | None,
    steps: Array,
) -> tuple[Array, Array, Array, Array | None]:
    """The gradients of ``x``, of the first ``h`` and ``c``, and of the projection."""
    xp, grad_h, grad_c = namespace(grad), grad_h.copy(), grad_c.copy()
    grad_x, grad_out = _rows_like(grad, weight.T), _rows_like(grad, grad)
    for rows, n in _spans(steps[::-1]):
        write, forget, candidate, read, cell, squashed = gates[:, rows]
        by_gate = _by_gate(grad_x[rows], 4)
        shown = xp.add(grad[rows], grad_h[:n], out=grad_out[rows])
        shown = (shown if projection is None else matmul(shown, projection, None)) * read
        by_gate[3] = shown * squashed * (1 - read)
        total = grad_c[:n] + shown * (1 - squashed * squashed)
        written = total * write
        by_gate[0] = written * candidate * (1 - write)
        by_gate[2] = written * (1 - candidate * candidate)
        by_gate[1] = xp.multiply(total, forget, out=grad_c[:n]) * cell * (1 - forget)
        grad_h[:n] = matmul(grad_x[rows], weight, None)
    if projection is None:
        return grad_x, grad_h, grad_c, None
    return grad_x, grad_h, grad_c, matmul(grad_out.T, gates[3] * gates[5], None)


def _spans(steps: Array) -> Iterator[tuple[slice, int]]:
    return ((slice(first, first + count), count) for first, count in steps.tolist())


def _rows_like(rows: Array, columns: Array) -> Array:
    return empty((len(rows), columns.shape[1]), rows.dtype, namespace(rows))


def _by_gate(x: Array, gates: int) -> Array:
    """``(rows, gates * size)``, seen as ``(gates, rows, size)``."""
    return x.reshape(len(x), gates, x.shape[1] // gates).transpose(1, 0, 2)


def _sigmoid(x: Array) -> None:
    xp = namespace(x)
    xp.exp(xp.negative(x, out=x), out=x)
    x += 1
    xp.reciprocal(x, out=x)
