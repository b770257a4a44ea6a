"""Products with few rows, whose speed is that at which B comes from memory.

B is read where it lies, since packing it would cost as much as the product. Memory is quickest in
several long streams, so B is cut into runs of neighbouring rows or columns, and a tile takes one
from each run. It meets all the rows of A, ``height`` at a time. A task works on a widened copy of
A, and keeps its sums in its scratch memory until they are rounded.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..allocation import LINE
from .language import (
    Int,
    Ints,
    OutNumbers,
    Pointer,
    StridedNumbers,
    Value,
    Variable,
    lane_sum,
    lanes,
    loop,
    minimum,
    scratch,
    share,
    splat,
    when,
    width,
)
from .launching import whole_lines
from .matrix import Matrix, copy_row, per_line
from .pairs import multiply_add, words
from .runtime.host import streams_lightly
from .runtime.kernel import kernel
from .tile import ROWS, tile_vectors

TALLEST = 4  # rows of a tile
DOTS = 8  # the most columns of a tile, where each is a dot product
LIGHT_STREAMS, LIGHT_LINES = 2, 128  # for one row: its columns, and the cache lines on their way
BAND = 4  # the most vectors of a tile, where B's rows are added up
RUNS = 8  # of B's rows, which are then streamed side by side
UNIT = 32  # tasks share the columns in multiples of this

Factor = Callable[[], Value]


def tile_height(rows: int, itemsize: int) -> int:
    """The height that covers so many rows in the fewest tiles, and then wastes least."""
    tiles = -(-rows // (TALLEST // 2 if itemsize == 8 else TALLEST))
    return -(-rows // tiles)


def _tile(b: Matrix, height: int, breadth: int) -> list[list[Variable]]:
    return [[Variable(splat(0, b.start.number)) for _ in range(breadth)] for _ in range(height)]


def _breadth(b: Matrix, height: int, most: int) -> int:
    """As many sums to a row as the registers hold."""
    return min(ROWS * tile_vectors(b.start.number) // height, most)


def _add_products(
    sums: Sequence[Sequence[Variable]],
    left: Sequence[Factor],
    right: Sequence[Factor],
    pairs: bool = False,
) -> None:
    """``sums[i][j] += left[i]() * right[j]()``, with only the shorter side held in registers."""
    if len(left) < len(right):
        sums, left, right = list(zip(*sums, strict=True)), right, left
    held = [read() for read in right]
    for totals, read in zip(sums, left, strict=True):
        x = read()
        for total, y in zip(totals, held, strict=True):
            total.value = multiply_add(total.value, x, y, pairs)


def dot_columns(
    out: Matrix, a: Matrix, b: Matrix, rows: Value, columns: Value, depth: Value, height: int,
    pairs: bool = False, lightly: bool = False,
) -> None:  # fmt: skip
    """``out += a @ b.T``, as for a layer's weight.

    ``out`` needs room for whole tiles, whose spare rows and columns repeat the last. Weights
    that are read ``lightly`` don't push Python's own code and data out of the caches.
    """
    breadth, ahead = _breadth(b, height, DOTS), b.row_step
    if lightly and height == 1:
        breadth = LIGHT_STREAMS * max(per_line(b.start) // LINE, 1)  # halves take longer to add
        ahead = LIGHT_LINES // breadth * per_line(b.start)
    passes = (rows + height - 1) // height
    run = (columns + breadth - 1) // breadth
    pace = (width() + passes - 1) // passes  # so that the next columns come during all the passes
    for first in loop(run):
        numbers = [first + j * run for j in range(breadth)]
        sources = [b.row(minimum(j, columns - 1)) for j in numbers]
        asked = Variable(ahead)
        for top in loop(0, rows, height):
            lines = [a.row(minimum(top + i, rows - 1)) for i in range(height)]
            sums = _tile(b, height, breadth)
            for at, mask in lanes(depth):
                left, right = ([partial(x.load, at, mask) for x in xs] for xs in (lines, sources))
                _add_products(sums, left, right, pairs)
                for source in sources:
                    source.prefetch(asked.value, keep=not lightly)
                asked.value += pace
            for i, totals in enumerate(sums):
                for j, total in zip(numbers, totals, strict=True):
                    out.row(top + i)[j] += lane_sum(total.value)


def _bands(columns: Value, breadth: int) -> Iterator[tuple[Value, int, Value | None]]:
    """Covers a row with bands of so many vectors and then of one: each's start, count and mask."""
    whole = columns - columns % (breadth * width())
    for first in loop(0, whole, breadth * width()):
        yield first, breadth, None
    for first, mask in lanes(whole, columns):
        yield first, 1, mask


def _spread(row: Pointer, at: Value) -> Value:
    return splat(row[at])


def combine_rows(
    out: Matrix, a: Matrix, b: Matrix, rows: Value, columns: Value, depth: Value, height: int
) -> None:
    """``out += a @ b``, as weighted sums of b's rows. ``out`` needs room for whole tiles."""
    run = (depth + RUNS - 1) // RUNS
    for start in loop(run):
        for first, vectors, mask in _bands(columns, _breadth(b, height, BAND)):
            places = [first + v * width() for v in range(vectors)]
            for top in loop(0, rows, height):
                lines = [a.row(minimum(top + i, rows - 1)) for i in range(height)]
                sums = _tile(b, height, vectors)
                offset = Variable(start * b.row_step)  # which spares the loop a multiplication
                for k in loop(start, depth, run):
                    row = b.start + offset.value
                    left = [partial(_spread, line, k) for line in lines]
                    _add_products(sums, left, [partial(row.load, at, mask) for at in places])
                    offset.value += run * b.row_step
                for i, totals in enumerate(sums):
                    target = out.row(top + i)
                    for at, total in zip(places, totals, strict=True):
                        target.store(at, target.load(at) + total.value)


@kernel
def few_rows(
    task: Int, a: StridedNumbers, b: StridedNumbers, c: OutNumbers, bias: StridedNumbers,
    biased: Int, a_batch: Ints, a_rows: Ints, b_batch: Ints, b_step: Int, batches: Int, m: Int,
    n: Int, k: Int, pieces: Int, parts: Int, slab_depth: Int, *, height: int, by_columns: bool,
    pairs: bool,
) -> None:  # fmt: skip
    """One of the ``pieces`` of a product's columns, over one of the ``parts`` of its depth.

    ``c`` has a result for each part. B's columns, or else its rows, are ``b_step`` apart. ``pairs``
    needs ``by_columns``, and a single part.
    """
    batch, part = task // pieces % batches, task // pieces // batches
    start, stop = share(task % pieces, pieces, (n + UNIT - 1) // UNIT)
    start, columns = start * UNIT, minimum(stop * UNIT, n) - start * UNIT
    (k0, k1), per_step = share(part, parts, k), 2 if pairs else 1
    a, b, c = a + a_batch[batch], b + b_batch[batch], c + (task // pieces * m * n + start)
    left = Matrix(scratch(a.number), whole_lines(slab_depth) + LINE)
    sums = Matrix(left.row(m), whole_lines(columns) + LINE)
    sums.start.clear((m + height - 1) * sums.row_step)
    with when(biased.differs(0) & part.equals(0)):
        for i in loop(m):
            copy_row(sums.row(i), bias + start, columns)
    for slab in loop(k0, k1, slab_depth):
        depth = minimum(slab_depth, k1 - slab) // per_step
        for i in loop(m):
            copy_row(left.row(i), words(a + (a_rows[i] + slab), pairs), depth)
        if by_columns:
            right = Matrix(words(b + slab, pairs), b_step // per_step).below(start)
            dot_columns(sums, left, right, m, columns, depth, height, pairs, streams_lightly())
        else:
            right = Matrix(b + start, b_step).below(slab)
            combine_rows(sums, left, right, m, columns, depth, height)
    for i in loop(m):
        copy_row(c + i * n, sums.row(i), columns)
