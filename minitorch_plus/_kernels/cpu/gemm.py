"""The product of ``reference/gemm.py``, blocked for the caches.

A task takes a block of C. For each slab of steps along k, it packs its columns of B
into panels that stay in the second-level cache. Each tile of A's rows then stays in the
first-level cache while all the panels stream past it.

16-bit operands are widened as they are packed, or else packed in ``pairs``. Their sums stay in
float32, in the task's scratch memory, and are rounded after the last slab.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import LINE, empty
from ..reference.gemm import Tables
from ..threads import get_num_threads
from .language import (
    Int,
    Ints,
    OutNumbers,
    OutStridedNumbers,
    Pointer,
    StridedNumbers,
    Value,
    Variable,
    either,
    first_lanes,
    lanes,
    loop,
    minimum,
    scratch,
    select,
    share,
    when,
    width,
)
from .language.trace import F64, I64
from .language.vectors import shuffle
from .launching import FLOAT32, floats, strides_of, task_count
from .matrix import Matrix, copy_row, per_line
from .paired_rows import PairedRows
from .pairs import suit, words
from .runtime.kernel import kernel
from .tile import (
    ROWS,
    multiply_tile,
    pack_columns,
    pack_rows,
    panel_vectors,
    panel_width,
    row_tiles,
    store_tile,
    whole_vectors,
)

DEPTH, COLUMNS = 512, 256  # the most that `block_of_b` gives
ROWS_PER_TASK = 1536
STRIP = 8 * ROWS  # rows of a transposed A that are packed at a time
AHEAD = 16  # steps by which packing a strip asks for its memory in advance
ROWS_AHEAD = 6  # and rows, for packing B
PACKED_ROW = 8  # floats for one step of a packed tile
PAGE = 4096  # bytes
WORK_PER_TASK = 1 << 18  # multiply-adds; a smaller task is not worth another thread's time


def block_of_b() -> tuple[int, int]:
    """The steps of a slab, and the most columns of a task.

    With narrow vectors they fill half of a small second-level cache. With wide ones a single panel
    is work enough for each read of A, and so many tasks keep a slow core from holding up the rest.
    """
    return (DEPTH, panel_width()) if width() == 16 else (DEPTH // 2, COLUMNS)


@kernel
def _gemm(
    task: Int, a: StridedNumbers, b: StridedNumbers, c: OutStridedNumbers, bias: StridedNumbers,
    biased: Int, a_batch: Ints, a_rows: Ints, a_columns: Ints, b_batch: Ints, b_rows: Ints,
    b_step: Int, c_batch: Ints, c_rows: Ints, n: Int, a_transposed: Int, b_transposed: Int, m: Int,
    k: Int, m_block: Int, n_block: Int, k_block: Int, part_size: Int, accumulate: Int, *,
    pairs: bool,
) -> None:  # fmt: skip
    starts, stops = [], []
    for size, block in ((n, n_block), (m, m_block), (k, k_block)):
        count = (size + block - 1) // block
        starts.append(task % count * block)
        stops.append(minimum(starts[-1] + block, size))
        task //= count
    (j0, i0, k0), (j1, i1, k1) = starts, stops
    a, b = a + a_batch[task], b + (b_batch[task] + j0 * b_step)
    c = c + (c_batch[task] + j0 + k0 // k_block * part_size)
    number, breadth, per_step = a.number, j1 - j0, 2 if pairs else 1
    narrow, rounds = a.element != number, c.element != number

    initial = scratch(number)
    panels = initial + 2 * COLUMNS
    strip = panels + DEPTH * (COLUMNS + panel_width(number))
    strip_columns = (strip + (STRIP // ROWS * (DEPTH + 2) * PACKED_ROW)).of(I64)
    unrounded = Matrix((strip_columns + DEPTH).of(number), COLUMNS + LINE)

    def sums_of(i: Value) -> Pointer:
        return unrounded.row(i - i0) if rounds else c + c_rows[i]

    initial.clear(whole_vectors(breadth))
    with when(biased.differs(0) & k0.equals(0)):
        copy_row(initial, bias + (task * n + j0), breadth)
    gathers = a_transposed.differs(0) & (breadth > (0 if narrow else panel_width(number)))
    with when(gathers | narrow):
        for step in loop(minimum(DEPTH, k)):
            strip_columns[step] = step * select(gathers, PACKED_ROW, 1)

    deepest = block_of_b()[0] * per_step
    slabs = (k1 - k0 + deepest - 1) // deepest
    slab_depth = (k1 - k0 + slabs * 8 - 1) // (slabs * 8) * 8
    for slab in loop(k0, k1, slab_depth):
        depth = minimum(slab_depth, k1 - slab) // per_step
        adds = (slab > k0) | accumulate.differs(0)
        with when(b_transposed.equals(0)):
            pack_rows(panels, _rows_of(b, b_rows + slab, pairs), depth, breadth, ROWS_AHEAD)
        with when(b_transposed.differs(0)):
            pack_columns(panels, words(b + b_rows[slab], pairs), b_step // per_step, depth, breadth)
        if pairs:
            with when(~gathers):
                for step in loop(depth):
                    strip_columns[step] = a_columns[slab + 2 * step] // 2
        columns = (a_columns + slab).unless(gathers | narrow, strip_columns)
        for top in loop(i0, i1, STRIP):
            bottom = minimum(top + STRIP, i1)
            with when(gathers):
                steps = _rows_of(a + a_rows[top], a_columns + slab, pairs)
                _pack_strip(strip, steps, bottom - top, depth)
            for first, numbers in row_tiles(top, bottom):
                tile = strip + (first - top) // ROWS * ((DEPTH + 2) * PACKED_ROW)
                if pairs:
                    rows = [words(a + a_rows[i], pairs) for i in numbers]
                elif narrow:
                    with when(~gathers):
                        _widen_tile(strip, a + slab, a_rows, first, numbers[-1], i1, depth)
                    rows = [strip + (i - first) * (DEPTH + LINE) for i in numbers]
                else:
                    rows = [a + a_rows[i] for i in numbers]
                rows = [
                    row.unless(gathers, tile + (i - first))
                    for row, i in zip(rows, numbers, strict=True)
                ]
                for j in loop(0, breadth, panel_width(number)):
                    panel = panels + j * depth
                    for vectors in panel_vectors(breadth - j, number):
                        sums = multiply_tile(
                            rows, columns.__getitem__, panel, depth, vectors, pairs
                        )
                        targets = [sums_of(i) + j for i in numbers]
                        addends = [(initial + j).unless(adds, target) for target in targets]
                        store_tile(targets, sums, breadth - j, addends)
            if rounds:
                with when(slab + slab_depth >= k1):
                    for i in loop(top, bottom):
                        copy_row(c + c_rows[i], sums_of(i), breadth)


def _rows_of(x: Pointer, table: Pointer, pairs: bool) -> Callable[[Value], Pointer]:
    """Where each step along the inner dimension lies."""
    if pairs:
        return lambda k: PairedRows(x + table[2 * k], x + table[2 * k + 1])
    return lambda k: x + table[k]


def _widen_tile(
    tile: Pointer, a: Pointer, rows: Pointer, first: Value, last: Value, stop: Value, depth: Value
) -> None:
    """Copies contiguous rows of A, and asks for those of the next tile."""
    for i in loop(first, last + 1):
        source, later = a + rows[i], a + rows[minimum(i + ROWS, stop - 1)]
        for at, mask in lanes(depth):
            tile.store((i - first) * (DEPTH + LINE) + at, source.load(at, mask))
            later.prefetch(at)


def _pack_strip(
    strip: Pointer, column: Callable[[Value], Pointer], rows: Value, depth: Value
) -> None:
    """Gathers a transposed A, each of whose steps would otherwise touch another cache line."""
    for whole in either(rows.equals(STRIP)):  # then the tiles are known while recording
        for step in loop(depth):
            source, later = column(step), column(minimum(step + AHEAD, depth - 1))
            for at in range(0, STRIP + 1, per_line(source)):
                later.prefetch(at)
            for first in range(0, STRIP, ROWS) if whole else loop(0, rows, ROWS):
                target = strip + ((first // ROWS * (DEPTH + 2) + step) * PACKED_ROW)
                for lane in range(0, ROWS, width()):
                    if isinstance(first, Value):
                        vector = source.load(first + lane, first_lanes(rows - first - lane))
                    elif (beyond := first + lane + width() - STRIP) > 0:  # a mask may be slow
                        vector = source.load(STRIP - width())
                        vector = shuffle(vector, vector, range(beyond, beyond + width()))
                    else:
                        vector = source.load(first + lane)
                    target.store(lane, vector)


@kernel
def _add_parts(
    task: Int, tasks: Int, parts: StridedNumbers, c: OutNumbers, count: Int, step: Int, size: Int,
    adds: Int,
) -> None:  # fmt: skip
    for at, mask in lanes(*share(task, tasks, size)):
        total = Variable(parts.load(at, mask))
        for part in loop(1, count):
            total.value += parts.load(part * step + at, mask)
        with when(adds.differs(0)):
            total.value += c.load(at, mask).to(parts.number)
        c.store(at, total.value, mask)


def add_parts(parts: Array, c: Array, adds: bool = False) -> Array:
    """Writes the sum of the rows of ``parts`` over the contiguous ``c``, or ``adds`` it."""
    tasks = task_count(parts.size, c.size)
    _add_parts(tasks, tasks, parts, c, len(parts), strides_of(parts)[0], c.size, adds)
    return c


def _even_block(size: int, pieces: int, unit: int) -> int:
    return -(-size // (pieces * unit)) * unit


@functools.lru_cache(maxsize=1024)
def _blocks(
    batch: int, m: int, n: int, k: int, may_split: bool, threads: int, panel: int, most_columns: int
) -> tuple[int, int, int]:
    """The rows, columns and depth of blocks that the threads can share evenly."""
    m_pieces, n_pieces, k_pieces = (
        -(-m // ROWS_PER_TASK),
        -(-n // (most_columns // panel * panel)),
        1,
    )
    wanted = min(threads, max(batch * m * n * k // WORK_PER_TASK, 1))
    while True:
        rows, columns = _even_block(m, m_pieces, ROWS), _even_block(n, n_pieces, panel)
        depth = _even_block(k, k_pieces, 8)
        # Threads that write side by side in C's rows fetch each other's cache lines, which costs a
        # fifth between dies. So while rows are plenty, a cut between columns doesn't count.
        is_tall = rows >= 2 * max(ROWS * panel_width(), n // 8)
        shares = batch * -(-m // rows) * -(-k // depth) * (1 if is_tall else -(-n // columns))
        if shares % wanted == 0 or shares > 8 * wanted:
            break
        # Cutting the rows repeats the packing of B; cutting k adds a pass over C.
        if may_split and depth > 4 * max(rows, columns, COLUMNS):
            k_pieces += 1
        elif columns > panel and not is_tall and (rows < 2 * columns or rows <= ROWS):
            n_pieces += 1
        elif rows > ROWS:
            m_pieces += 1
        else:
            break
    return rows, columns, depth


def multiplies_pairs(like: Array) -> bool:
    return suit(like.dtype, 0, 0)


def _suits_halves(a: Array, tables: Tables) -> bool:
    """Whether the columns of A lie in pairs; or, if they can't be paired, all in a row."""
    columns = tables.a_columns
    if not suit(a.dtype, len(columns), tables.b_step if tables.b_transposed else 0):
        return np.array_equal(columns, np.arange(len(columns)))
    return np.array_equal(columns[::2] ^ 1, columns[1::2]) and not (columns[::2] & 1).any()


def gemm(a: Array, b: Array, c: Array, tables: Tables, bias: Array | None, accumulate: bool) -> Any:
    if not (floats(a, b, c, bias) or (multiplies_pairs(a) and _suits_halves(a, tables))):
        return NotImplemented
    multiply_blocks(a, b, c, tables, bias, accumulate)
    return None


def multiply_blocks(
    a: Array, b: Array, c: Array, tables: Tables, bias: Array | None, accumulate: bool
) -> None:
    """``gemm`` in any dtype of floats.

    A 16-bit A must be transposed, or have contiguous rows; or, if pairs ``suit``, contiguous pairs.
    """
    batch, m, k, n = len(tables.c_batch), len(tables.c_rows), len(tables.b_rows), tables.columns
    may_split = not accumulate and c.size == batch * m * n and c.flags.c_contiguous
    double, size = a.itemsize == 8, c.size
    limits = (panel_width(F64), COLUMNS // 2) if double else (panel_width(), COLUMNS)
    rows, columns, depth = _blocks(batch, m, n, k, may_split, get_num_threads(), *limits)
    if tables.a_transposed and k > 1 and tables.a_columns[1] * a.itemsize % PAGE == 0:
        # Its steps would all meet in a few sets of the caches, so it is packed, for several panels.
        columns = min(columns, COLUMNS // 2) if n % columns else columns
    else:  # neighbouring tasks go to one thread, so this leaves each the rows that it had
        columns = min(columns, block_of_b()[1])
    tasks = batch * -(-m // rows) * -(-n // columns) * -(-k // depth)
    target = c if depth >= k else empty((-(-k // depth), size), a.dtype if double else FLOAT32)
    pairs = suit(a.dtype, k, tables.b_step if tables.b_transposed else 0)
    _gemm(
        tasks, a, b, target, b if bias is None else bias, bias is not None, *tables, m, k, rows,
        columns, depth, size, accumulate, pairs=pairs,
    )  # fmt: skip
    if target is not c:
        add_parts(target, c)
