"""Rounding to whole numbers, or to decimal places."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.arrays import Array
from ...engine.op import Gradients
from ..arguments import as_int, tensor_function
from ..forms import in_place_by_out
from .pointwise import FLOATS, Pointwise, pointwise
from .signatures import unary
from .step import Step

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Rounding(Step):
    """Integers are whole already, and keep their dtype."""

    to_whole: Any

    def compute(self, x: Array) -> Array:
        return self.to_whole(x) if x.dtype.kind == "f" else x


class Floor(Rounding):
    """The largest whole number that is not above each element."""

    to_whole = np.floor


class Ceil(Rounding):
    """The smallest whole number that is not below each element."""

    to_whole = np.ceil


class Trunc(Rounding):
    """Each element without its fractional part."""

    to_whole = np.trunc


class Round(Rounding):
    to_whole = np.rint


class RoundToDecimals(Step):
    accepts = FLOATS

    def __init__(self, decimals: int) -> None:
        self.decimals = decimals

    def compute(self, x: Array) -> Array:
        scale = x.dtype.type(np.float64(10) ** abs(self.decimals))
        return np.rint(x * scale) / scale if self.decimals > 0 else np.rint(x / scale) * scale


@tensor_function
def round(input: Tensor, *, decimals: int = 0, out: Tensor | None = None) -> Tensor:
    """The nearest number with ``decimals`` places, which may be negative. Ties go to even.

    Example:
        >>> torch.round(torch.tensor([0.5, 1.5, 2.5])).tolist()
        [0.0, 2.0, 2.0]
    """
    places = as_int(decimals, "decimals")
    return pointwise(RoundToDecimals(places) if places else Round(), input, out=out)


class Frac(Pointwise):
    """``input - trunc(input)``."""

    accepts = FLOATS

    def compute(self, x: Array) -> Array:
        return x - np.trunc(x)

    def backward(self, grad: Tensor) -> Gradients:
        return grad


round_ = in_place_by_out(round)
floor, floor_ = unary("floor", Floor)
ceil, ceil_ = unary("ceil", Ceil)
trunc, trunc_ = fix, fix_ = unary("trunc", Trunc)
frac, frac_ = unary("frac", Frac)
