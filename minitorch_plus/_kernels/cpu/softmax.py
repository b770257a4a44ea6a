"""The twin of ``logsumexp``. Softmax itself is a formula along rows."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Shape
from .extremes import LARGEST
from .fold import Fold
from .folding import fold, foldable
from .language import functions as fn
from .launching import reals

EXPONENTIALS = Fold(np.add, lambda x, peak, place: fn.exp_of_negative(x - peak))


def logsumexp(x: Array, axes: Shape) -> Any:
    if not (foldable(x, axes) and reals(x)):
        return NotImplemented
    peak = fold(LARGEST, x, axes, True)
    return np.where(np.isinf(peak), peak, np.log(fold(EXPONENTIALS, x, axes, True, peak)) + peak)
