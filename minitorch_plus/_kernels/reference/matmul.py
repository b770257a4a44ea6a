"""Matrix products."""

from __future__ import annotations

import numpy as np

from ..._core import Array, namespace
from ..._core.dtypes import dtype_of
from ..dispatch import tunable
from ..widening import widened
from .copying import cast
from .summation import sum_axes

# The host's BLAS may add all of a long product to one float32, which then stops taking in digits.
SHORTEST_RUN, FEWEST_RUNS = 256, 16


def _product(a: Array, b: Array) -> Array:
    """``a @ b``. A very long inner dimension is cut into runs, which are summed apart."""
    depth = a.shape[-1]
    if depth < SHORTEST_RUN * FEWEST_RUNS or a.dtype.char not in "fF" or namespace(a) is not np:
        return a @ b
    run = max(SHORTEST_RUN, 16 * min(a.shape[-2], b.shape[-1]))  # the sums stay few
    runs, whole = depth // run, depth - depth % run
    if runs < FEWEST_RUNS:
        return a @ b
    left = a[..., :whole].reshape(*a.shape[:-1], runs, run).swapaxes(-2, -3)
    parts = left @ b[..., :whole, :].reshape(*b.shape[:-2], runs, run, b.shape[-1])
    return sum_axes(parts, (parts.ndim - 3,), False) + a[..., whole:] @ b[..., whole:, :]


@tunable
def wide_matmul(a: Array, b: Array) -> Array:
    """``matmul`` of 16-bit floats, before it is rounded."""
    return matmul(widened(a), widened(b), None)


@tunable
def matmul(a: Array, b: Array, bias: Array | None) -> Array:
    """``a @ b + bias`` for stacks of matrices that broadcast; ``bias`` is None or one row.

    16-bit floats are summed in float32, and rounded once.
    """
    if dtype_of(a.dtype)._narrow:
        return cast(matmul(widened(a), widened(b), widened(bias)), a.dtype)
    if (
        b.ndim == 2 < a.ndim and a.size > a.shape[-2] * a.shape[-1]
    ):  # one large product beats many small ones
        result = _product(a.reshape(-1, a.shape[-1]), b).reshape(*a.shape[:-1], b.shape[-1])
    else:
        result = _product(a, b)
    if bias is not None:
        result += bias
    return result


@tunable
def column_sums(rows: Array) -> Array:
    """The sum of a matrix's rows, in its dtype."""
    if not dtype_of(rows.dtype)._narrow:
        return sum_axes(rows, (0,), False)
    ones = cast(namespace(rows).ones((1, len(rows)), np.float32), rows.dtype)
    return matmul(ones, rows, None)[0]  # which sums in float32, with no copy
