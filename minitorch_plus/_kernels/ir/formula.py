"""The steps of an element-wise function."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..._core import Array

_ON_FLOATS = """
    ceil copysign divide erf exp expm1 floor isfinite isinf isnan log log1p reciprocal rint sqrt
    tanh trunc
"""
_ON_NUMBERS = """
    absolute add equal greater greater_equal less less_equal maximum minimum multiply negative
    not_equal square subtract
"""
_ON_BITS = "bitwise_and bitwise_or bitwise_xor invert"
# What every target can do, by NumPy's name for it, and on which kinds of dtype.
OPERATIONS = {
    name: kinds
    for names, kinds in [(_ON_FLOATS, "f"), (_ON_NUMBERS, "fi"), (_ON_BITS, "bi")]
    for name in names.split()
} | dict.fromkeys(["logical_and", "logical_or", "logical_not", "logical_xor"], "b")
ON_FLOAT32_ALONE = ("cos", "sin")


class Formula(NamedTuple):
    """A function's work on one element.

    Attributes:
        text: A line for each step: an operation, its result's dtype, and the lines that it takes.
            Besides ``OPERATIONS`` there are ``cast`` and ``where``; ``load``, ``number`` and
            ``changing``, which take a place; and ``store``, which takes a line and a place.
        numbers: The Python numbers that it met, as 64-bit words. They are no part of the text, so
            other values need no other kernel.
    """

    text: str
    numbers: Array


def steps_of(text: str) -> Iterator[tuple[str, str, list[int]]]:
    """Each line's operation, dtype and arguments."""
    for name, dtype, *arguments in map(str.split, text.splitlines()):
        yield name, dtype, [int(argument) for argument in arguments]
