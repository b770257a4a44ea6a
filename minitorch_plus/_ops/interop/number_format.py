"""One notation and one width for all the numbers of a printed tensor."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from .print_options import PrintOptions


class NumberFormat:
    """Chosen from the real numbers that will be shown; calling it gives one of them as text."""

    def __init__(self, numbers: Sequence[Any], floating: bool, options: PrintOptions) -> None:
        self.spec = ""
        if floating:
            numbers = [n for n in numbers if n and math.isfinite(n)]
            self.spec = _notation(numbers, options)
        self.width = max((len(format(n, self.spec)) for n in numbers), default=1)

    def __call__(self, number: Any) -> str:
        return format(number, self.spec).rjust(self.width)


def _notation(numbers: Sequence[float], options: PrintOptions) -> str:
    """A format spec for finite numbers that are not zero. Whole numbers end in a bare point."""
    if numbers:
        smallest, largest = min(map(abs, numbers)), max(map(abs, numbers))
        spread = largest / smallest > 1000 or largest > 1e8 or smallest < 1e-4
        if spread if options.sci_mode is None else options.sci_mode:
            return f".{options.precision}e"
    return "#.0f" if all(n.is_integer() for n in numbers) else f".{options.precision}f"
