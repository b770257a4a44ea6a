"""Rounding to whole numbers, or to decimal places."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..arguments import as_int
from ..forms import in_place_by_out
from .pointwise import FLOATS, Pointwise, pointwise
from .step import Step


class Rounding(Step):
    """Integers are whole already, and keep their dtype."""

    to_whole: ClassVar[Any]

    def compute(self, x: Array) -> Array:
        return self.to_whole(x) if x.dtype.kind == "f" else x


class Floor(Rounding):
    to_whole = np.floor


@public
def floor(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The largest whole number that is not above each element.

    The dtype is kept, and the gradient is zero.

    Example:
        >>> torch.tensor([-1.5, 1.5]).floor()
        tensor([-2.,  1.])
    """
    return pointwise(Floor(), input, out=out)


class Ceil(Rounding):
    to_whole = np.ceil


@public
def ceil(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The smallest whole number that is not below each element.

    The dtype is kept, and the gradient is zero.

    Example:
        >>> torch.tensor([-1.5, 1.5]).ceil()
        tensor([-1.,  2.])
    """
    return pointwise(Ceil(), input, out=out)


class Trunc(Rounding):
    to_whole = np.trunc


@public
def trunc(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Each element without its fractional part, which rounds it towards zero.

    Example:
        >>> torch.tensor([-1.7, 1.7]).trunc()
        tensor([-1.,  1.])
    """
    return pointwise(Trunc(), input, out=out)


class Round(Rounding):
    to_whole = np.rint


class RoundToDecimals(Step):
    decimals: int
    accepts = FLOATS

    def compute(self, x: Array) -> Array:
        scale = x.dtype.type(np.float64(10) ** abs(self.decimals))
        return np.rint(x * scale) / scale if self.decimals > 0 else np.rint(x / scale) * scale


@public
def round(input: Tensor, *, decimals: int = 0, out: Tensor | None = None) -> Tensor:
    """The nearest whole number, in the input's dtype. Ties go to even.

    Args:
        decimals: Rounds to this many places instead. -1 rounds to tens.

    Example:
        >>> torch.tensor([0.5, 1.5, 2.5]).round()
        tensor([0., 2., 2.])
        >>> torch.tensor([3.14159]).round(decimals=2)
        tensor([3.1400])
    """
    places = as_int(decimals, "decimals")
    return pointwise(RoundToDecimals(places) if places else Round(), input, out=out)


class Frac(Pointwise):
    accepts = FLOATS

    def compute(self, x: Array) -> Array:
        return x - np.trunc(x)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad


@public
def frac(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``input - trunc(input)``."""
    return pointwise(Frac(), input, out=out)


round_ = in_place_by_out(round)
floor_ = in_place_by_out(floor)
ceil_ = in_place_by_out(ceil)
trunc_ = fix_ = in_place_by_out(trunc)
fix = trunc
frac_ = in_place_by_out(frac)
