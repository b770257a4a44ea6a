"""Finds a function's formula by running it on terms."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from .formula import Formula
from .tape import Tape
from .term import DTYPES, Term

# Annotates a number that is new at most calls, and that a function uses only beside an array.
Changing: TypeAlias = float
MOST_CHANGING = 3
# For each dtype that may lie in memory, the one of its arithmetic.
_ARITHMETIC = {name: np.dtype(name) for name in DTYPES}
_ARITHMETIC |= dict.fromkeys(["bfloat16", "float16"], np.dtype(np.float32))


def formula_of(
    function: Callable[..., Any], operands: Sequence[Any], out: Any = None
) -> tuple[Formula | None, list[float]]:
    """What a function does to such operands, if that is a formula; and its changing numbers.

    Only the dtype of an array counts. Python does the arithmetic and the branches on the other
    numbers now. What the function writes to gets a ``store``, and so does the array ``out``, which
    takes its result and comes after the operands.
    """
    kinds, changing, zeros, places = list[Any](), list[float](), "", changing_places(function)
    for x in operands:
        if type(x) is not float:
            x = x if isinstance(x, np.generic) else getattr(x, "dtype", x)
        elif len(kinds) in places:
            changing.append(x)
            x = float
        elif not x:
            zeros += repr(x)  # as a key, -0.0 would be 0.0
        kinds.append(x)
    return _traced(function, out if out is None else out.dtype, zeros, *kinds), changing


@functools.lru_cache(maxsize=1024)
def changing_places(function: Callable[..., Any]) -> Sequence[int]:
    """Which of a function's operands are changing numbers, if they are floats."""
    if isinstance(function, np.ufunc):
        return range(function.nin)
    notes = [p.annotation for p in inspect.signature(function).parameters.values()]
    return [place for place, note in enumerate(notes) if note == "Changing"][:MOST_CHANGING]


@functools.lru_cache(maxsize=1024, typed=True)
def _traced(function: Callable[..., Any], out: Any, zeros: str, *kinds: Any) -> Formula | None:
    tape = Tape()

    def stand_in(kind: Any, place: int) -> Any:
        if kind is float:
            return Term(tape, float, None, sum(other is float for other in kinds[:place]))
        is_array = isinstance(kind, np.dtype)
        return Term(tape, _ARITHMETIC[kind.name], None, place) if is_array else kind

    try:
        given = [stand_in(kind, place) for place, kind in enumerate((*kinds, out))]
        found = function(*given[:-1])
        if out is not None:
            given[-1][...] = found
    except (ArithmeticError, AttributeError, KeyError, TypeError, ValueError):
        return None  # NumPy will do the work, or report what is wrong
    for x in given:
        if isinstance(x, Term) and x.written:
            tape.step("store", x.dtype, x.line_of(x, x.dtype), x.place)
    return tape.finish()
