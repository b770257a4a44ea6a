"""Orders along the last dimension. NaN counts as larger than any number."""

from __future__ import annotations

from ..._core import Array, namespace
from ..dispatch import tunable
from .indexing import gather


@tunable
def argsort(x: Array, descending: bool) -> Array:
    """The indices that sort each row. Equal elements keep their order."""
    xp = namespace(x)
    if not descending:
        return xp.argsort(x, -1, kind="stable")
    return x.shape[-1] - 1 - xp.argsort(x[..., ::-1], -1, kind="stable")[..., ::-1]


@tunable
def top_indices(x: Array, count: int, largest: bool) -> Array:
    """The indices of each row's ``count`` largest or smallest elements, the most extreme first."""
    xp, size = namespace(x), x.shape[-1]
    if not x.size or not 0 < 2 * count < size:
        return argsort(x, largest)[..., :count]
    if largest:
        chosen = xp.argpartition(x, size - count, -1)[..., size - count :]
    else:
        chosen = xp.argpartition(x, count - 1, -1)[..., :count]
    chosen, last = xp.sort(chosen, -1), x.ndim - 1
    return gather(chosen, last, argsort(gather(x, last, chosen), largest))


@tunable
def kth_index(x: Array, k: int) -> Array:
    """Where each row's element of rank ``k`` (from 0) is. Like the next two, it keeps the dim."""
    return namespace(x).argpartition(x, k, -1)[..., k : k + 1]


@tunable
def median_index(x: Array, skip_nan: bool) -> Array:
    """Where each row's lower median is; or, unless they are skipped, its first NaN."""
    xp, size = namespace(x), x.shape[-1]
    numbers = (x == x).sum(-1, keepdims=True)
    ranks = xp.maximum(numbers - 1, 0) // 2
    if not skip_nan:
        ranks = xp.where(numbers < size, numbers, ranks)
    return gather(argsort(x, False), x.ndim - 1, ranks)


def mode_index(x: Array) -> Array:
    """Where the smallest of each row's most frequent values last occurs."""
    xp, last = namespace(x), x.ndim - 1
    order = argsort(x, False)
    values = gather(x, last, order)
    begins = xp.ones(x.shape, bool)
    begins[..., 1:] = values[..., 1:] != values[..., :-1]
    into_run = xp.arange(x.size) - xp.flatnonzero(begins)[begins.cumsum() - 1]
    return gather(order, last, into_run.reshape(x.shape).argmax(-1, keepdims=True))


@tunable
def search(rows: Array, values: Array, right: bool) -> Array:
    """How many elements of a sorted row are below each value or, if ``right``, not above it."""
    xp, size = namespace(rows), rows.shape[-1]
    if rows.ndim == 1 and (rows[-1:] == rows[-1:]).all():
        return xp.searchsorted(rows, values, "right" if right else "left")
    # One binary search for all the values at once. A NaN on either side sends it upward.
    shape, values = values.shape, values.reshape(-1) if rows.ndim == 1 else values
    low, high = xp.zeros(values.shape, "int64"), xp.full(values.shape, size, "int64")
    for _ in range(size.bit_length()):
        middle = (low + high) >> 1
        found = gather(rows, rows.ndim - 1, xp.minimum(middle, size - 1))
        downward = (found > values if right else found >= values) | (low == high)
        low, high = xp.where(downward, low, middle + 1), xp.where(downward, middle, high)
    return low.reshape(shape)
