"""The steps of a function that works element by element, or row by row."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ..._core import Array

_ON_FLOATS = """
    ceil copysign cos divide erf exp expm1 floor isfinite isinf isnan log log1p reciprocal rint sin
    sqrt tanh trunc
"""
_ON_NUMBERS = """
    absolute add equal fmod greater greater_equal less less_equal maximum minimum multiply
    negative not_equal square subtract
"""
_ON_BITS = "bitwise_and bitwise_or bitwise_xor invert"
# What every target can do, by NumPy's name for it, and on which kinds of dtype.
OPERATIONS = {
    name: kinds
    for names, kinds in [(_ON_FLOATS, "f"), (_ON_NUMBERS, "fi"), (_ON_BITS, "bi")]
    for name in names.split()
} | dict.fromkeys(["logical_and", "logical_or", "logical_not", "logical_xor"], "b")
ALONG_ROWS = ("sum", "max", "min")
STORES = ("store", "accumulate")
SERIES = frozenset("cos erf exp expm1 log log1p sin tanh".split())  # each is a long polynomial
_EXACTLY_ROUNDED = frozenset(
    "add changing divide load multiply negative number sqrt square store subtract".split()
)
Step: TypeAlias = tuple[str, str, Sequence[int]]


class Formula(NamedTuple):
    """A function's work on one element.

    Attributes:
        text: A line for each step: an operation, its result's dtype, and the lines that it takes.
            Besides ``OPERATIONS`` there are ``cast`` and ``where``; ``load``, ``number`` and
            ``changing``, which take a place; and ``store``, which takes a line and a place.
            ``ALONG_ROWS`` combine a line over the last dimension, and give each element its row's
            result. ``accumulate`` is a ``store`` that adds up all the rows of one task. The
            compiler adds ``round``, which gives a float as memory of its dtype would hold it.
        numbers: The Python numbers that it met, as 64-bit words. They are no part of the text, so
            other values need no other kernel.
    """

    text: str
    numbers: Array


@functools.lru_cache(maxsize=1024)
def steps_of(text: str) -> Sequence[Step]:
    """Each line's operation, dtype and arguments."""
    lines = map(str.split, text.splitlines())
    return tuple([(name, dtype, tuple(map(int, arguments))) for name, dtype, *arguments in lines])


def is_long(text: str) -> bool:
    """Whether it sums a series, which takes longer than all the rest."""
    return any(name in SERIES for name, _, _ in steps_of(text))


def lines_taken(step: Step) -> Sequence[int]:
    """Those of a step's arguments that are lines, and not places."""
    name, _, arguments = step
    if name in ("load", "number", "changing"):
        return ()
    return arguments[:1] if name in STORES else arguments


def is_reproducible(text: str) -> bool:
    """Whether every target gives the same bits: each step rounds exactly, and none can be fused."""
    names = {name for name, _, _ in steps_of(text)}
    fuses = names & {"multiply", "square"} and names & {"add", "subtract"}
    return names <= _EXACTLY_ROUNDED and not fuses
