"""Orders along the last dimension. NaN counts as larger than any number."""

from __future__ import annotations

from ...core.arrays import Array, namespace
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
