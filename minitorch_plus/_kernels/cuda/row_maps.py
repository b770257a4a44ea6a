"""Runs a formula along rows in one launch."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array, namespace
from ..ir import formula_of
from .formula_launch import prepared


def map_rows(out: Array, function: Callable[..., Array], operands: Sequence[Any]) -> Any:
    """``out[...] = function(*operands)``; or ``NotImplemented``, if that is no formula."""
    formula, changing = formula_of(function, operands, out)
    given, layouts = (*operands, out), []
    for place, x in enumerate(given):
        if type(x) is type(out):
            if x is not out and _overlap(x, out):
                return NotImplemented
            layouts.append((place, x.shape, x.strides, x.dtype))
        elif type(x) is np.ndarray:
            return NotImplemented
    gpu = out.data.device_id  # type: ignore[attr-defined]
    if not (launch := formula and prepared(formula.text, tuple(layouts), namespace(out), gpu)):
        return NotImplemented
    launch(given, formula.numbers, changing)
    return out


def _overlap(a: Any, b: Any) -> bool:
    return a.data.mem is b.data.mem and np.may_share_memory(a, b)
