"""The product of ``reference/gemm.py``, blocked for the caches.

A task takes a block of C. For each slab of ``DEPTH`` steps along k, it packs its columns of B
into panels that stay in the second-level cache. Each tile of A's rows then stays in the
first-level cache while all the panels stream past it.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from ..._core import Array
from ..reference.gemm import Tables
from ..threads import get_num_threads
from .language import (
    Floats,
    Int,
    Ints,
    OutFloats,
    OutStrided,
    Pointer,
    Strided,
    Value,
    Variable,
    either,
    first_lanes,
    lanes,
    loop,
    minimum,
    scratch,
    share,
    when,
    width,
)
from .language.trace import I64
from .launching import floats, new, task_count
from .runtime import host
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
)

DEPTH = 256
COLUMNS = 256  # DEPTH x COLUMNS floats fill half of a small second-level cache
ROWS_PER_TASK = 1536
STRIP = 8 * ROWS  # rows of a transposed A that are packed at a time
AHEAD = 16  # steps by which packing a strip asks for its memory in advance
PACKED_ROW = 8  # floats for one step of a packed tile
WORK_PER_TASK = 1 << 18  # multiply-adds; a smaller task is not worth another thread's time


@kernel
def _gemm(
    task: Int, a: Strided, b: Strided, c: OutStrided, bias: Strided, a_batch: Ints, a_rows: Ints,
    a_columns: Ints, b_batch: Ints, b_rows: Ints, b_step: Int, c_batch: Ints, c_rows: Ints, n: Int,
    a_transposed: Int, b_transposed: Int, m: Int, k: Int, m_block: Int, n_block: Int, k_block: Int,
    part_size: Int, accumulate: Int,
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

    zeros = scratch()
    for j in loop(0, j1 - j0, width()):
        zeros.store(j, 0.0)
    bias = zeros.unless(bias.exists & k0.equals(0), bias + (task * n + j0))
    panels = zeros + 2 * COLUMNS
    strip = panels + DEPTH * (COLUMNS + panel_width())
    strip_columns = (strip + (STRIP // ROWS * (DEPTH + 2) * PACKED_ROW)).of(I64)
    packs_a = a_transposed.differs(0) & (j1 - j0 > panel_width())
    with when(packs_a):
        for step in loop(minimum(DEPTH, k)):
            strip_columns[step] = step * PACKED_ROW

    slabs = (k1 - k0 + DEPTH - 1) // DEPTH
    slab_depth = minimum((k1 - k0 + slabs * 8 - 1) // (slabs * 8) * 8, DEPTH)
    for slab in loop(k0, k1, slab_depth):
        depth = minimum(slab_depth, k1 - slab)
        adds = (slab > k0) | accumulate.differs(0)
        with when(b_transposed.equals(0)):
            pack_rows(panels, _rows_of(b, b_rows + slab), depth, j1 - j0)
        with when(b_transposed.differs(0)):
            pack_columns(panels, b + b_rows[slab], b_step, depth, j1 - j0)
        columns = (a_columns + slab).unless(packs_a, strip_columns)
        for top in loop(i0, i1, STRIP):
            bottom = minimum(top + STRIP, i1)
            with when(packs_a):
                _pack_strip(strip, a + a_rows[top], a_columns + slab, bottom - top, depth)
            for first, numbers in row_tiles(top, bottom):
                tile = strip + (first - top) // ROWS * ((DEPTH + 2) * PACKED_ROW)
                rows = [(a + a_rows[i]).unless(packs_a, tile + (i - first)) for i in numbers]
                for j in loop(0, j1 - j0, panel_width()):
                    panel = panels + j * depth
                    for vectors in panel_vectors(j1 - j0 - j):
                        sums = multiply_tile(rows, columns.__getitem__, panel, depth, vectors)
                        targets = [c + (c_rows[i] + j) for i in numbers]
                        addends = [(bias + j).unless(adds, target) for target in targets]
                        store_tile(targets, sums, j1 - j0 - j, addends)


def _rows_of(b: Pointer, table: Pointer) -> Callable[[Value], Pointer]:
    return lambda k: b + table[k]


def _pack_strip(strip: Pointer, a: Pointer, columns: Pointer, rows: Value, depth: Value) -> None:
    """Gathers a transposed A, each of whose steps would otherwise touch another cache line."""
    for whole in either(rows.equals(STRIP)):  # then the tiles are known while recording
        for step in loop(depth):
            source, later = a + columns[step], a + columns[minimum(step + AHEAD, depth - 1)]
            for at in range(0, STRIP + 1, 16):
                later.prefetch(at)
            for first in range(0, STRIP, ROWS) if whole else loop(0, rows, ROWS):
                target = strip + ((first // ROWS * (DEPTH + 2) + step) * PACKED_ROW)
                for lane in range(0, ROWS, width()):
                    inside = whole and first + lane + width() <= STRIP
                    mask = None if inside else first_lanes(rows - first - lane)
                    target.store(lane, source.load(first + lane, mask))


@kernel
def _add_parts(task: Int, tasks: Int, parts: Floats, c: OutFloats, count: Int, size: Int) -> None:
    for at, mask in lanes(*share(task, tasks, size)):
        total = Variable(parts.load(at, mask))
        for part in loop(1, count):
            total.value += parts.load(part * size + at, mask)
        c.store(at, total.value, mask)


def _even_block(size: int, pieces: int, unit: int) -> int:
    return -(-size // (pieces * unit)) * unit


@functools.lru_cache(maxsize=1024)
def _blocks(
    batch: int, m: int, n: int, k: int, may_split: bool, threads: int, vector_width: int
) -> tuple[int, int, int, int]:
    """The rows, columns and depth of a task, and the number of tasks."""
    panel = panel_width()  # which follows from the vector's
    m_pieces, n_pieces, k_pieces = -(-m // ROWS_PER_TASK), -(-n // (COLUMNS // panel * panel)), 1
    wanted = min(threads, max(batch * m * n * k // WORK_PER_TASK, 1))
    while True:
        rows, columns = _even_block(m, m_pieces, ROWS), _even_block(n, n_pieces, panel)
        depth = _even_block(k, k_pieces, 8)
        tasks = batch * -(-m // rows) * -(-n // columns) * -(-k // depth)
        if tasks % wanted == 0 or tasks > 8 * wanted:
            break
        # Cutting the rows repeats the packing of B; cutting k adds a pass over C.
        if may_split and depth > 4 * max(rows, columns, DEPTH):
            k_pieces += 1
        elif columns > panel and (rows < 2 * columns or rows <= ROWS):
            n_pieces += 1
        elif rows > ROWS:
            m_pieces += 1
        else:
            break
    return rows, columns, depth, tasks


def gemm(a: Array, b: Array, c: Array, tables: Tables, bias: Array | None, accumulate: bool) -> Any:
    if not floats(a, b, c, bias):
        return NotImplemented
    batch, m, k, n = len(tables.c_batch), len(tables.c_rows), len(tables.b_rows), tables.columns
    may_split = not accumulate and c.size == batch * m * n and c.flags.c_contiguous
    threads, size = get_num_threads(), c.size
    rows, columns, depth, tasks = _blocks(batch, m, n, k, may_split, threads, host.vector_width())
    target = c if depth >= k else new(-(-k // depth), *c.shape)
    _gemm(tasks, a, b, target, bias, *tables, m, k, rows, columns, depth, size, accumulate)
    if target is not c:
        tasks = task_count(target.size, size)
        _add_parts(tasks, tasks, target, c, len(target), size)
    return None
