"""A sparse matrix times the middle axis of an (outer, length, inner) array.

Row ``r`` of the matrix has the entries from ``starts[r]`` to ``starts[r + 1]``, each a column and
perhaps a weight. They are added up in that order, in the registers, so a result is written once.
Vectors run along ``inner`` if that is long enough, or else across ``outer``, in strips.
"""

from __future__ import annotations

from collections.abc import Callable

from ..._core import Array
from ..allocation import empty
from .language import (
    Int,
    Ints,
    Numbers,
    OutNumbers,
    Pointer,
    Value,
    Variable,
    constant,
    lanes,
    loop,
    maximum,
    minimum,
    scratch,
    share,
    splat,
    width,
)
from .launching import packed, task_count
from .runtime import host
from .runtime.kernel import kernel
from .strips import bundles, read_strip, strip_size, write_strip

VECTORS_AT_A_TIME = 4


def _sums(
    starts: Pointer, columns: Pointer, weights: Pointer | None, x: Pointer, step: Value,
    read: Callable[[Pointer], list[Value]], count: int, scalar: bool = False,
) -> list[Value]:  # fmt: skip
    """For the row at ``starts``, the totals of the ``count`` values that ``read`` finds."""
    zero = constant(0, x.number)
    totals = [Variable(zero if scalar else splat(zero)) for _ in range(count)]
    for entry in loop(starts[0], starts[1]):
        for total, term in zip(totals, read(x + columns[entry] * step), strict=True):
            total.value += term if weights is None else term * weights[entry]
    return [total.value for total in totals]


@kernel
def _along(
    task: Int, tasks: Int, x: Numbers, y: OutNumbers, starts: Ints, columns: Ints,
    weights: Numbers, outer: Int, length: Int, inner: Int, count: Int,
    *, weighted: bool, scalar: bool,
) -> None:  # fmt: skip
    first, stop = share(task, tasks, outer * count)
    offsets = range(0, VECTORS_AT_A_TIME * width(), width())
    whole = inner - inner % offsets.stop
    for block in loop(first // count, (stop + count - 1) // count):
        source, base = x + block * length * inner, block * count
        for row in loop(maximum(first - base, 0), minimum(stop - base, count)):
            matrix = starts + row, columns, weights if weighted else None
            target = y + (base + row) * inner
            if scalar:
                for at in loop(inner):
                    (target[at],) = _sums(*matrix, source + at, inner, lambda p: [p[0]], 1, True)
                continue
            for at in loop(0, whole, offsets.stop):
                totals = _sums(
                    *matrix, source + at, inner, lambda p: [*map(p.load, offsets)], len(offsets)
                )
                for offset, total in zip(offsets, totals, strict=True):
                    target.store(at + offset, total)
            for at, mask in lanes(whole, inner):
                (total,) = _sums(*matrix, source + at, inner, lambda p: [p.load(0, mask)], 1)  # noqa: B023
                target.store(at, total, mask)


@kernel
def _across(
    task: Int, tasks: Int, x: Numbers, y: OutNumbers, starts: Ints, columns: Ints,
    weights: Numbers, outer: Int, length: Int, inner: Int, count: Int, *, weighted: bool,
) -> None:  # fmt: skip
    source, step = scratch(x.number), inner * width()
    target = source + strip_size(length * inner)
    for rows in bundles(task, tasks, outer):
        read_strip(source, x, rows, length * inner)
        for at in loop(0, step, width()):
            for row in loop(count):
                matrix = starts + row, columns, weights if weighted else None
                (total,) = _sums(*matrix, source + at, step, lambda p: [p.load(0)], 1)
                target.store(row * step + at, total)
        write_strip(target, y, rows, count * inner)


def blend_rows(x: Array, starts: Array, columns: Array, weights: Array | None) -> Array:
    """The (outer, rows, inner) product, for floats and a matrix whose columns are in range."""
    (outer, length, inner), count = x.shape, len(starts) - 1
    y, weighted = empty((outer, count, inner), x.dtype), weights is not None
    work = outer * inner * (count + len(columns))
    arguments = packed(x), y, starts, columns, weights, *x.shape, count
    room = (strip_size(length * inner) + strip_size(count * inner)) * max(x.itemsize, 4)
    if inner < width() <= 2 * outer and room <= host.SCRATCH_BYTES:
        tasks = task_count(work, -(-outer // width()))
        _across(tasks, tasks, *arguments, weighted=weighted)
    else:
        tasks = task_count(work, outer * count)
        _along(tasks, tasks, *arguments, weighted=weighted, scalar=inner < 3)
    return y
