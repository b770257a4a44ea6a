"""One matrix product for every layout, driven by tables of offsets::

    C[c_rows[i] + j] = sum over k of A[a_rows[i] + a_columns[k]] * B[b_rows[k] + j * b_step]

With the right tables it is ``mm``, ``bmm``, or any pass of a convolution, with no im2col copy.
"""

from __future__ import annotations

from typing import NamedTuple

from ..._core import Array, namespace
from ..._core.storage import Storage
from ..dispatch import tunable
from .matmul import matmul

ELEMENTS_AT_A_TIME = 1 << 20  # of A


class Tables(NamedTuple):
    """Offsets, in floats. The batch tables have an entry for each product."""

    a_batch: Array
    a_rows: Array
    a_columns: Array
    b_batch: Array
    b_rows: Array
    b_step: int
    c_batch: Array
    c_rows: Array
    columns: int
    a_transposed: bool = False  # a_rows counts up in ones
    b_transposed: bool = False  # b_rows counts up in ones; if not, b_step must be 1


@tunable
def multiplies_pairs(like: Array) -> bool:
    """Whether ``gemm`` is quick in this 16-bit dtype, if A's columns lie side by side in pairs."""
    return False


@tunable
def gemm(
    a: Array, b: Array, c: Array, tables: Tables, bias: Array | None, accumulate: bool
) -> None:
    """Writes the products to ``c``, or adds them to it.

    Offsets count from an array's first element, and must stay inside it. ``bias`` is contiguous,
    with a row for each product. No size may be zero.
    """
    xp = namespace(a)
    t = Tables(*(xp.asarray(x) if hasattr(x, "shape") else x for x in tables))  # type: ignore[arg-type]
    a, b, c = (Storage(x).bytes().view(x.dtype) for x in (a, b, c))
    j = xp.arange(t.columns)
    right = b[t.b_batch[:, None, None] + t.b_rows[:, None] + j * t.b_step]
    step = max(ELEMENTS_AT_A_TIME // (len(t.a_batch) * len(t.a_columns)), 1)
    for top in range(0, len(t.a_rows), step):
        left = a[t.a_batch[:, None, None] + t.a_rows[top : top + step, None] + t.a_columns]
        block = matmul(left, right, None)
        places = t.c_batch[:, None, None] + t.c_rows[top : top + step, None] + j
        if bias is not None:
            block += bias.reshape(-1, 1, t.columns)
        c[places] = block + c[places] if accumulate else block
