"""Fills a tensor with random whole numbers."""

from __future__ import annotations

import warnings

import numpy as np

from ..._core import Array
from ..._core.dtype import dtype
from ..._core.dtypes import bool_
from ..._core.strides import broadcasts_to
from ..._dispatch import Tensor, is_tensor, public
from ..._kernels.reference import sampling
from ..arguments import as_int
from ..forms import deliver
from ..precision import require_floating
from ..reduction.checks import refuse_complex
from ..value_check import check_values
from .continuous import as_real
from .draw import draw
from .generator import Generator

_DIGITS = {"float16": 11, "bfloat16": 8, "float32": 24, "float64": 53}


def whole_numbers(kind: dtype) -> tuple[int, int]:
    """The ends of the run of integers that a dtype holds with no gap."""
    if kind is bool_:
        return 0, 1
    if kind._name in _DIGITS:
        return -(1 << _DIGITS[kind._name]), 1 << _DIGITS[kind._name]
    if kind._differentiable:
        raise NotImplementedError(f"random_ is not implemented for {kind}")
    return int(np.iinfo(kind._numpy).min), min(int(np.iinfo(kind._numpy).max), (1 << 63) - 1)


def _inside_after_rounding(low: int, high: int, kind: dtype) -> tuple[int, int]:
    """Narrows ``[low, high)`` so that no member leaves it when it is rounded to ``kind``."""

    def gap(value: int) -> int:
        return 1 << max(abs(value).bit_length() - _DIGITS[kind._name], 0)

    above, below = (int(kind._numpy.type(float(end))) for end in (low + 1, high - 1))
    return (
        above + gap(above + 1) if above < low else low,
        below - gap(below - 1) if below >= high else high,
    )


@public
def random_(
    input: Tensor, *bounds: int | None, generator: Generator | None = None, **named: int | None
) -> Tensor:
    """Fills the tensor with integers: ``random_(to)``, ``random_(from, to)`` or ``random_()``.

    ``to`` is left out of the range. Without it, the range ends at the largest integer up to
    which the dtype has no gaps.
    """
    kind = input._dtype
    names = ("from", "to") if len(bounds) == 2 or "to" in named else ("to",)
    given = {**dict(zip(names, bounds, strict=False)), **named}
    if len(given) != len(bounds) + len(named) or not given.keys() <= {"from", "to"}:
        raise TypeError(f"random_() takes 'from' and 'to', not {bounds} and {named}")
    smallest, largest = whole_numbers(kind)
    if not given:
        return draw(input, sampling.fill_integers, generator, 0, largest + 1, kind.itemsize == 8)
    low = as_int(given.get("from", 0), "from")
    high = largest + 1 if given.get("to") is None else as_int(given["to"], "to")
    if low >= high:
        raise RuntimeError(
            f"random_ expects 'from' to be less than 'to', but got from={low} >= to={high}"
        )
    if low < smallest or high - 1 > largest:
        problem = f"the range [{low}, {high}) is out of bounds for {kind}"
        reach = 65504 if kind._name == "float16" else 1 << 63
        if not kind.is_floating_point or max(-low, high - 1) > reach:
            raise RuntimeError(problem)
        warnings.warn(f"{problem}, which has gaps beyond {largest}", stacklevel=3)
        low, high = _inside_after_rounding(low, high, kind)
        if low >= high:
            raise RuntimeError(problem)
    span = high - low
    wide = span >= sampling.WIDEST_WORD_RANGE
    return draw(input, sampling.fill_integers, generator, low if span < 1 << 64 else 0, span, wide)


@public
def geometric_(input: Tensor, p: float, *, generator: Generator | None = None) -> Tensor:
    """Fills the tensor with the number of trials, each with chance ``p``, up to a success."""
    p = as_real(p, "p")
    if not 0 < p < 1:
        raise RuntimeError(f"geometric_ expects p to be in (0, 1), but got p={p}")
    if input._dtype is bool_ or input._dtype.is_complex:
        raise NotImplementedError(f"geometric_ is not implemented for {input._dtype}")
    return draw(input, sampling.fill_geometric, generator, p)


@public
def bernoulli_(
    input: Tensor, p: float | Tensor = 0.5, *, generator: Generator | None = None
) -> Tensor:
    """Fills the tensor with ones, with chance ``p``, and zeros. A tensor ``p`` broadcasts."""
    refuse_complex(input, "bernoulli_")
    if not is_tensor(p):
        p = as_real(p, "p")
        if not 0 <= p <= 1:
            raise RuntimeError(f"bernoulli_ expects p to be in [0, 1], but got p={p}")
        return draw(input, sampling.fill_bernoulli, generator, p)
    require_floating(p, "bernoulli")
    if not broadcasts_to(p.shape, input.shape):
        raise RuntimeError(f"bernoulli_: p {list(p.shape)} can't expand to {list(input.shape)}")
    check_values(_check_chances, p)
    return draw(input, sampling.fill_bernoulli_each, generator, p)


def _check_chances(chances: Array) -> None:
    if not ((chances >= 0) & (chances <= 1)).all():
        ends = float(chances.min()), float(chances.max())
        raise RuntimeError(f"bernoulli expects every p to be in [0, 1], but they span {ends}")


@public
def bernoulli(
    input: Tensor,
    p: float | None = None,
    *,
    generator: Generator | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """Ones with the chances in ``input``, else zeros. With ``p``, ``input`` only gives the shape.

    Args:
        input: Probabilities, in any shape. The result has that shape, and their dtype.
        p: One probability for every element.

    Example:
        >>> torch.bernoulli(torch.tensor([0.0, 1.0])).tolist()
        [0.0, 1.0]
    """
    result = input.new_empty(input.shape, dtype=None if out is None else out.dtype)
    return deliver(bernoulli_(result, input if p is None else p, generator=generator), out)
