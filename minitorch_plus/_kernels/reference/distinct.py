"""Groups equal slices of the first dimension. No NaN equals another."""

from __future__ import annotations

from ..._core import Array, namespace
from .indexing import take
from .ordering import argsort


def distinct(x: Array, sort: bool, want_inverse: bool) -> tuple[Array, Array, Array]:
    """One slice of each run of equal ones, the run that each slice is in, and the runs' lengths.

    With ``sort``, equal slices are brought together first. Without ``want_inverse``, the second
    result may be in that sorted order.
    """
    xp, order = namespace(x), None
    if sort and x.ndim == 1 and not want_inverse:
        x = xp.sort(x)
    elif sort and x.size:
        order = argsort(x, False) if x.ndim == 1 else xp.lexsort(x.reshape(len(x), -1).T[::-1])
        x = take(x, 0, order)
    begins = xp.ones(len(x), bool)
    begins[1:] = (x[1:] != x[:-1]).any(tuple(range(1, x.ndim)))
    starts, runs = xp.flatnonzero(begins), begins.cumsum(dtype="int64") - 1
    if order is not None:
        runs[order] = runs.copy()
    return take(x, 0, starts), runs, xp.diff(starts, append=len(x))
