"""The heart of every matrix product: a tile of sums that lives in the registers.

A tile is up to six rows by one panel, which is two to four vectors wide. Each step along the
inner dimension loads one row of the panel, and multiplies it by one number from each row of A.
With 8 lanes that is 12 fused multiply-adds for 8 loads, which keeps the multipliers busy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..allocation import LINE
from .language import (
    Pointer,
    Value,
    Variable,
    either,
    first_lanes,
    lanes,
    loop,
    minimum,
    select,
    splat,
    transpose,
    unrolled,
    when,
    width,
)
from .language.trace import F32, F64
from .language.value import Operand, Size
from .pairs import multiply_add
from .runtime import host

ROWS = 6
FEWER_ROWS = 4  # a second shape of tile, for the last few rows
UNROLL = 4  # steps to a turn of the inner loop, in whole tiles only: it takes time to compile


def tile_vectors(number: Any = F32) -> int:
    """The vectors in a row of a tile. One of float64 takes two registers."""
    return host.tile_vectors() // (2 if number == F64 else 1)


def panel_width(number: Any = F32) -> int:
    """The columns of a tile."""
    return tile_vectors(number) * width()


def whole_panels(columns: Size) -> Size:
    """The next multiple of a panel's width."""
    return (columns + panel_width() - 1) // panel_width() * panel_width()


def whole_vectors(columns: Size) -> Size:
    """The next multiple of a vector's."""
    return (columns + width() - 1) // width() * width()


def multiply_tile(
    rows: Sequence[Pointer], column: Callable[[Value], Value], panel: Pointer, depth: Operand,
    vectors: range, pairs: bool = False,
) -> list[list[Value]]:  # fmt: skip
    """The sums over k of ``rows[r][column(k)] * panel[k, :]``, by row and vector."""
    sums = [[Variable(splat(0, panel.number)) for _ in vectors] for _ in rows]
    whole = len(rows) == ROWS and len(vectors) == tile_vectors(panel.number)
    for k in unrolled(depth, UNROLL) if whole else loop(depth):
        b = [panel.load(k * panel_width(panel.number) + v * width()) for v in vectors]
        at = column(k)
        for row, totals in zip(rows, sums, strict=True):
            a = splat(row[at])
            for total, vector in zip(totals, b, strict=True):
                total.value = multiply_add(total.value, a, vector, pairs)
    return [[total.value for total in totals] for totals in sums]


def row_tiles(start: Operand, stop: Value) -> Iterator[tuple[Value, list[Value]]]:
    """Covers rows with tiles, giving each one's first row and its row numbers.

    Past the end, the last row is repeated. The body is recorded once for each shape of tile.
    """
    for first in loop(start, stop, ROWS):
        for many in either(stop - first > FEWER_ROWS):
            count = ROWS if many else FEWER_ROWS
            yield first, [minimum(first + r, stop - 1) for r in range(count)]


def snug_row_tiles(rows: Value) -> Iterator[list[Value]]:
    """Like ``row_tiles``, with as many of the smaller tiles at the end as wastes least."""
    rest = rows % ROWS
    regroups = (rows > ROWS) & (rest.equals(1) | rest.equals(2) | rest.equals(5))
    whole = rows - rest - select(regroups, ROWS, 0)
    for first in loop(0, whole, ROWS):
        yield [first + r for r in range(ROWS)]
    for first in loop(whole, rows, FEWER_ROWS):
        yield [minimum(first + r, rows - 1) for r in range(FEWER_ROWS)]


def panel_vectors(columns_left: Value, number: Any = F32) -> Iterator[range]:
    """The vectors of a panel that hold columns. The body is recorded once for each count."""
    needed = minimum((columns_left + width() - 1) // width(), tile_vectors(number))
    for count in range(tile_vectors(number), 0, -1):
        with when(needed.equals(count)):
            yield range(count)


def store_tile(
    targets: Sequence[Pointer], sums: list[list[Value]], columns_left: Value,
    starts: Sequence[Pointer] | None,
) -> None:  # fmt: skip
    """Writes each row of ``sums``, plus what lies at its entry of ``starts``, if there are any.

    A repeated last row is read before any is written, so it counts once.
    """
    for masks in _masks(columns_left, len(sums[0])):
        places, totals = [(v * width(), mask) for v, mask in enumerate(masks)], sums
        if starts is not None:
            totals = [
                [value + start.load(*place) for value, place in zip(row, places, strict=True)]
                for row, start in zip(sums, starts, strict=True)
            ]
        for target, row in zip(targets, totals, strict=True):
            for (at, mask), total in zip(places, row, strict=True):
                target.store(at, total, mask)


def _masks(columns_left: Value, count: int) -> Iterator[list[Value | None]]:
    """A row's masks. The body is recorded for a whole last vector and a partial one."""
    whole: list[Value | None] = [None] * (count - 1)
    in_last = columns_left - len(whole) * width()
    if width() == 16:  # where masks cost nothing
        yield [*whole, first_lanes(in_last)]
        return
    for full in either(in_last >= width()):
        yield [*whole, None if full else first_lanes(in_last)]


def pack_rows(
    panels: Pointer, row: Callable[[Value], Pointer], depth: Value, columns: Value, ahead: int = 0
) -> None:
    """Copies B, whose row k lies at ``row(k)``, into panels of ``depth`` rows.

    16-bit floats are widened on the way, and the last vector is padded with zeros. A B that is not
    in the cache should be asked for some rows ``ahead``.
    """
    size = panel_width(panels.number)
    whole = columns - columns % size
    for k in loop(depth):
        source, target = row(k), panels + k * size
        later = row(minimum(k + ahead, depth - 1)) if ahead else None
        for j in loop(0, whole, size):
            if later is not None:
                for at in range(0, size, LINE):
                    later.prefetch(j + at)
            for at in range(0, size, width()):
                target.store(j * depth + at, source.load(j + at))
        for j, mask in lanes(whole, columns):
            target.store(whole * depth + j - whole, source.load(j, mask))


def pack_columns(panels: Pointer, b: Pointer, step: Value, depth: Value, columns: Value) -> None:
    """Like ``pack_rows``, for a B whose columns are contiguous and ``step`` apart.

    The padding repeats the last column.
    """
    size = panel_width(panels.number)
    for j in loop(0, columns, width()):
        sources = [b + minimum(j + lane, columns - 1) * step for lane in range(width())]
        target = panels + (j // size * size * depth + j % size)
        whole = depth - depth % width()
        for k in loop(0, whole, width()):
            for source in sources:  # the next columns are far away, where the hardware won't look
                source.prefetch(k + width() * step)
            for lane, vector in enumerate(transpose([source.load(k) for source in sources])):
                target.store((k + lane) * size, vector)
        for k in loop(whole, depth):
            target.store(k * size, b.gather(j * step + k, step, columns - j))
