"""Shares a product with few rows among tasks."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Shape
from ..allocation import empty
from ..reference.gemm import Tables
from .gemm import add_parts
from .gemv import TALLEST, UNIT, few_rows, tile_height
from .launching import FLOAT32, whole_lines
from .pairs import suit

BLOCK = 1 << 15  # numbers in a task's copy of A, and in its sums: both stay in the cache
WORK_PER_TASK = 1 << 15  # multiply-adds
SHALLOWEST = 16  # steps of a part for each row of A, so that adding the parts costs little


class Streaming:
    """The product for one layout and one set of dtypes, with all but the launch decided once."""

    def __init__(
        self, shape: Shape, tables: Tables, step: int, by_columns: bool, kind: Any, threads: int
    ) -> None:
        batch, m, k, n = len(tables.c_batch), len(tables.c_rows), len(tables.b_rows), tables.columns
        sharers = min(-(-threads // batch), max(m * k * n // WORK_PER_TASK, 1))
        # Whole rows of B make longer streams than pieces of them, so the depth is shared first.
        parts = 1 if by_columns else max(min(sharers, k // (SHALLOWEST * m)), 1)
        sharers, most = -(-sharers // parts), BLOCK // max(m, TALLEST)
        pieces = min(-(-n // (most * sharers)) * sharers, -(-n // UNIT))
        slabs = -(-k // (parts * most))
        depth = whole_lines(-(-k // (parts * slabs)))
        self.shape, self.parts, self.tasks = shape, parts, batch * parts * pieces
        self.nbytes = sum(getattr(table, "nbytes", 0) for table in tables)  # for its cache
        batches = tables.a_batch, tables.a_rows, tables.b_batch
        self.sizes = *batches, step, batch, m, n, k, pieces, parts, depth
        paired = by_columns and m > 1 and suit(kind, k, step)
        self.constants = {
            "height": tile_height(m, kind.itemsize),
            "by_columns": by_columns,
            "pairs": paired,
        }

    def __call__(self, a: Array, b: Array, bias: Array | None, result: Any) -> Any:
        c = target = empty(self.shape, result)
        if self.parts > 1:
            target = empty((self.parts, c.size), FLOAT32 if a.itemsize == 2 else result)
        addend = b if bias is None else bias, bias is not None
        few_rows(self.tasks, a, b, target, *addend, *self.sizes, **self.constants)
        if target is not c:
            add_parts(target, c)
        return c
