"""A recurrent layer over a whole sequence, in one launch.

Each thread owns some of the batch, and sequences don't interact, so no thread waits for another
between steps. The weight is packed once. A step is one small product, then the gates of each row.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..._core import Array
from ..threads import get_num_threads
from .language import (
    Floats,
    Int,
    Ints,
    OutFloats,
    Pointer,
    Value,
    functions as fn,
    lanes,
    loop,
    maximum,
    minimum,
    select,
    share,
    splat,
)
from .launching import floats, new, packed, task_count
from .matrix import Matrix, multiply
from .runtime.kernel import kernel
from .tile import FEWER_ROWS, panel_width

GATES = {"tanh": 1, "relu": 1, "gru": 3, "lstm": 4}
SAVED_GATES = {"tanh": 0, "relu": 0, "gru": 4, "lstm": 6}


@kernel
def _pack(
    task: Int, weight: Floats, panels: OutFloats, rows: Int, size: Int, *, backward: bool
) -> None:
    matrix = Matrix(weight, size)
    (matrix.pack if backward else matrix.pack_transposed)(panels, rows, size)


def _forward_rows(
    task: Value, plan: Pointer, panels: Pointer, h: Pointer, hidden: Pointer, gates: int
) -> Iterator[tuple[Value, Value]]:
    """Each row and its sequence, once ``hidden`` holds that sequence's ``h @ weight.T``."""
    tasks, batch, size, count = (plan[i] for i in range(4))
    first, last = share(task, tasks, batch)
    for step in loop(count):
        top, stop = plan[4 + 2 * step], minimum(plan[5 + 2 * step], last)
        states, sums = Matrix(h, size).below(first), Matrix(hidden, gates * size).below(first)
        multiply(sums, states, panels, maximum(stop - first, 0), gates * size, size)
        for sequence in loop(first, stop):
            yield top + sequence, sequence


def _backward_rows(
    task: Value, plan: Pointer, panels: Pointer, grad_h: Pointer, grad_hidden: Pointer, gates: int
) -> Iterator[tuple[Value, Value]]:
    """Each row and its sequence, in reverse. After a step, ``grad_h += grad_hidden @ weight``."""
    tasks, batch, size, count = (plan[i] for i in range(4))
    first, last = share(task, tasks, batch)
    for back in loop(count):
        step = count - 1 - back
        top, stop = plan[4 + 2 * step], minimum(plan[5 + 2 * step], last)
        for sequence in loop(first, stop):
            yield top + sequence, sequence
        states, sums = (
            Matrix(grad_h, size).below(first),
            Matrix(grad_hidden, gates * size).below(top + first),
        )
        multiply(states, sums, panels, maximum(stop - first, 0), size, gates * size, adds=True)


def _read(row: Pointer, step: Value, count: int, mask: Value | None) -> list[Value]:
    return [row.load(gate * step, mask) for gate in range(count)]


def _write(row: Pointer, step: Value, values: Sequence[Value], mask: Value | None) -> None:
    for gate, value in enumerate(values):
        row.store(gate * step, value, mask)


@kernel
def _layer(
    task: Int, plan: Ints, panels: Floats, x: Floats, bias: Floats, h: OutFloats, c: OutFloats,
    hidden: OutFloats, out: OutFloats, before: OutFloats, gates: OutFloats, plane: Int, *,
    cell: str,
) -> None:  # fmt: skip
    size, count = plan[2], GATES[cell]
    for row, sequence in _forward_rows(task, plan, panels, h, hidden, count):
        for j, mask in lanes(size):
            at, own = row * size + j, sequence * size + j
            inputs = _read(x + (row * count * size + j), size, count, mask)
            sums = _read(hidden + (sequence * count * size + j), size, count, mask)
            old = h.load(own, mask)
            if cell == "lstm":
                totals = [a + b for a, b in zip(inputs, sums, strict=True)]
                write, forget, read = (fn.sigmoid(totals[gate]) for gate in (0, 1, 3))
                candidate, memory = fn.tanh(totals[2]), c.load(own, mask)
                renewed = forget * memory + write * candidate
                c.store(own, renewed, mask)
                squashed = fn.tanh(renewed)
                _write(gates + at, plane, (write, forget, candidate, read, memory, squashed), mask)
                state = read * squashed
            elif cell == "gru":
                sums = [a + b for a, b in zip(sums, _read(bias + j, size, 3, mask), strict=True)]
                reset, update = (fn.sigmoid(inputs[gate] + sums[gate]) for gate in (0, 1))
                candidate = fn.tanh(reset * sums[2] + inputs[2])
                _write(gates + at, plane, (reset, update, candidate, sums[2]), mask)
                state = update * (old - candidate) + candidate
            else:
                total = inputs[0] + sums[0]
                state = maximum(total, 0.0) if cell == "relu" else fn.tanh(total)
            before.store(at, old, mask)
            out.store(at, state, mask)
            h.store(own, state, mask)


@kernel
def _layer_gradients(
    task: Int, plan: Ints, panels: Floats, grad: Floats, states: Floats, gates: Floats,
    grad_h: OutFloats, grad_c: OutFloats, grad_x: OutFloats, grad_hidden: OutFloats, plane: Int, *,
    cell: str,
) -> None:  # fmt: skip
    size, count = plan[2], GATES[cell]
    for row, sequence in _backward_rows(task, plan, panels, grad_h, grad_hidden, count):
        for j, mask in lanes(size):
            at, own, wide = row * size + j, sequence * size + j, row * count * size + j
            total, carried = grad.load(at, mask) + grad_h.load(own, mask), splat(0.0)
            if cell == "lstm":
                write, forget, candidate, read, memory, squashed = _read(gates + at, plane, 6, mask)
                shown = total * read
                inner = shown * (1.0 - squashed * squashed) + grad_c.load(own, mask)
                grad_c.store(own, inner * forget, mask)
                parts = [
                    inner * write * candidate * (1.0 - write),
                    inner * forget * memory * (1.0 - forget),
                    inner * write * (1.0 - candidate * candidate),
                    shown * squashed * (1.0 - read),
                ]
            elif cell == "gru":
                reset, update, candidate, part = _read(gates + at, plane, 4, mask)
                taken, carried = total * (1.0 - update), total * update
                inner = taken * (1.0 - candidate * candidate)
                parts = [
                    inner * reset * part * (1.0 - reset),
                    taken * update * (states.load(at, mask) - candidate),
                ]
                _write(grad_x + wide, size, [*parts, inner], mask)
                parts.append(inner * reset)
            else:
                y = states.load(at, mask)
                parts = [total * (select(y > 0.0, 1.0, 0.0) if cell == "relu" else 1.0 - y * y)]
            _write(grad_hidden + wide, size, parts, mask)
            grad_h.store(own, carried, mask)


def _prepare(
    cell: str, rows: int, h: Array, weight: Array, steps: Array, backward: bool
) -> tuple[int, Array, Array] | None:
    """The number of tasks, the plan that the kernels read, and the packed weight."""
    batch, size = h.shape
    if weight.shape != (GATES[cell] * size, size) or not len(steps):
        return None
    if steps.min() < 0 or steps[:, 1].max() > batch or steps.sum(1).max() > rows:
        return None
    tasks = min(
        get_num_threads(), -(-batch // FEWER_ROWS), task_count(rows * weight.size // 64, batch)
    )
    depth, columns = weight.shape if backward else weight.shape[::-1]
    panels = new(-(-columns // panel_width()) * panel_width(), depth)
    _pack(1, packed(weight), panels, *weight.shape, backward=backward)
    return tasks, np.concatenate([(tasks, batch, size, len(steps)), steps.ravel()]), panels


def _run(
    cell: str, x: Array, h: Array, c: Array | None, weight: Array, bias: Array | None, steps: Array
) -> Any:
    """The outputs, the last ``h`` and ``c``, ``before`` and ``gates``; or None."""
    if (
        not floats(x, h, c, weight, bias)
        or x.shape[1] != len(weight)
        or (c is not None and c.shape != h.shape)
    ):
        return None
    if (prepared := _prepare(cell, len(x), h, weight, steps, False)) is None:
        return None
    h, c = h.copy(), None if c is None else c.copy()
    out, before, gates = (
        new(len(x), h.shape[1]),
        new(len(x), h.shape[1]),
        new(SAVED_GATES[cell], len(x), h.shape[1]),
    )
    shift = np.zeros(len(weight), np.float32) if bias is None else packed(bias).reshape(len(weight))
    _layer(
        *prepared,
        packed(x),
        shift,
        h,
        c,
        new(len(h), len(weight)),
        out,
        before,
        gates,
        out.size,
        cell=cell,
    )
    return out, h, c, before, gates


def _run_backward(
    cell: str,
    grad: Array,
    grad_h: Array,
    grad_c: Array | None,
    states: Array | None,
    gates: Array | None,
    weight: Array,
    steps: Array,
) -> Any:
    """The gradients of ``x``, of the first ``h`` and ``c``, and of the hidden product; or None."""
    wanted = (
        grad_h.shape,
        (len(grad), grad_h.shape[1]),
        grad.shape,
        (SAVED_GATES[cell], *grad.shape),
    )
    given = zip((grad_c, grad, states, gates), wanted, strict=True)
    if not floats(grad, grad_h, grad_c, states, gates, weight) or any(
        a is not None and a.shape != s for a, s in given
    ):
        return None
    if (prepared := _prepare(cell, len(grad), grad_h, weight, steps, True)) is None:
        return None
    grad_h, grad_c = grad_h.copy(), None if grad_c is None else grad_c.copy()
    grad_x = new(len(grad), len(weight))
    grad_hidden = new(*grad_x.shape) if cell == "gru" else grad_x
    arrays = packed(grad), packed(states), packed(gates), grad_h, grad_c, grad_x, grad_hidden
    _layer_gradients(*prepared, *arrays, grad.size, cell=cell)
    return grad_x, grad_h, grad_c, grad_hidden


def elman(x: Array, h: Array, weight: Array, steps: Array, relu: bool) -> Any:
    found = _run("relu" if relu else "tanh", x, h, None, weight, None, steps)
    return (*found[:2], found[3]) if found else NotImplemented


def elman_gradients(
    grad: Array, grad_h: Array, out: Array, weight: Array, steps: Array, relu: bool
) -> Any:
    found = _run_backward("relu" if relu else "tanh", grad, grad_h, None, out, None, weight, steps)
    return found[:2] if found else NotImplemented


def gru(x: Array, h: Array, weight: Array, bias: Array | None, steps: Array) -> Any:
    found = _run("gru", x, h, None, weight, bias, steps)
    return (*found[:2], *found[3:]) if found else NotImplemented


def gru_gradients(
    grad: Array, grad_h: Array, before: Array, gates: Array, weight: Array, steps: Array
) -> Any:
    found = _run_backward("gru", grad, grad_h, None, before, gates, weight, steps)
    return (*found[:2], found[3]) if found else NotImplemented


def lstm(
    x: Array, h: Array, c: Array, weight: Array, projection: Array | None, steps: Array
) -> Any:
    return (projection is None and _run("lstm", x, h, c, weight, None, steps)) or NotImplemented


def lstm_gradients(
    grad: Array, grad_h: Array, grad_c: Array, gates: Array, weight: Array,
    projection: Array | None, steps: Array,
) -> Any:  # fmt: skip
    found = projection is None and _run_backward(
        "lstm", grad, grad_h, grad_c, None, gates, weight, steps
    )
    return (*found[:3], None) if found else NotImplemented
