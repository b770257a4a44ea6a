"""One pass finds the extremes, and a second the first places that hold them."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..rehearsal import rehearsed
from ..widening import wide
from .fold import LAST_PLACE, Fold
from .folding import INT64, fold, foldable
from .language import select

LONG, WORTH_THREADS = 128, 1 << 22  # along long rows, NumPy needs just one pass of vectors
LARGEST, SMALLEST = Fold(np.maximum), Fold(np.minimum)
FIRST_PLACE = Fold(
    np.minimum, lambda x, extreme, place: select(x.equals(extreme) | x.is_nan(), place, LAST_PLACE)
)


@rehearsed
def extremes(x: Array, axes: Shape, keepdims: bool, largest: bool) -> Any:
    if not foldable(x, axes):
        return NotImplemented
    found = fold(LARGEST if largest else SMALLEST, x, axes, keepdims)
    return found.astype(wide(x.dtype), copy=False)


@rehearsed
def _with_places(x: Array, axes: Shape, keepdims: bool, largest: bool) -> Any:
    # Places are counted through memory, so several axes must lie in their own order.
    if not (foldable(x, axes) and (len(axes) == 1 or x.flags.c_contiguous)):
        return NotImplemented
    long_rows = x.flags.c_contiguous and axes[-1] == x.ndim - 1 and x.shape[-1] >= LONG
    if long_rows and x.itemsize >= 4 and x.size < WORTH_THREADS:
        return NotImplemented
    values = fold(LARGEST if largest else SMALLEST, x, axes, True)
    places = fold(FIRST_PLACE, x, axes, keepdims, values, INT64)
    return values.astype(wide(x.dtype), copy=False).reshape(places.shape), places


def extreme_places(x: Array, axes: Shape, keepdims: bool, largest: bool) -> Any:
    found = _with_places(x, axes, keepdims, largest)
    return found if found is NotImplemented else found[1]


def extremes_and_places(x: Array, axis: int, keepdims: bool, largest: bool) -> Any:
    return _with_places(x, (axis,), keepdims, largest)
