"""Sums along any axes."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..rehearsal import rehearsed
from .fold import Fold
from .folding import fold, foldable
from .launching import reals

SUM = Fold(np.add)


@rehearsed
def sum_axes(x: Array, axes: Shape, keepdims: bool) -> Any:
    return fold(SUM, x, axes, keepdims) if foldable(x, axes) and reals(x) else NotImplemented


@rehearsed
def sum_integers(x: Array, axes: Shape, keepdims: bool) -> Any:
    return fold(SUM, x, axes, keepdims) if foldable(x, axes) else NotImplemented
