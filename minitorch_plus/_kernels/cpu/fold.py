"""What a reduction does with its elements: each gives a term, and the terms are joined."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .language import Value, constant, maximum, minimum, select
from .language.trace import I64

LAST_PLACE = 2**63 - 1


def _larger(a: Value, b: Value) -> Value:
    return select(b.is_nan(), b, maximum(a, b))


def _smaller(a: Value, b: Value) -> Value:
    return select(b.is_nan(), b, minimum(a, b))


# For each way to join: its form in a kernel, and its identities among floats and among integers.
_JOINS: dict[np.ufunc, tuple[Callable[[Value, Value], Value], float, int]] = {
    np.add: (Value.__add__, 0.0, 0),
    np.maximum: (_larger, -math.inf, -(2**63)),
    np.minimum: (_smaller, math.inf, LAST_PLACE),
}


class Fold(NamedTuple):
    """A reduction, for ``folding.fold`` to run along any axes, in any dtype.

    Attributes:
        ufunc: What joins the terms: NumPy's ``add``, ``maximum`` or ``minimum``.
        term: It takes a vector of elements, the centre that was given for their result, if any,
            and their places along the axes.
    """

    ufunc: np.ufunc
    term: Callable[[Value, Any, Value], Value] = lambda x, centre, place: x

    def join(self, a: Value, b: Value) -> Value:
        return _JOINS[self.ufunc][0](a, b)

    def identity(self, number: Any) -> Value:
        _, of_floats, of_integers = _JOINS[self.ufunc]
        return constant(of_integers if number == I64 else of_floats, number)
