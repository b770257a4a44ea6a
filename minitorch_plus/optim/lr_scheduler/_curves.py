"""Ways to go from one value to another, as a share from 0 to 1 is covered."""

from __future__ import annotations

import math
from collections.abc import Callable

from ._groups import Rate


def cosine(start: Rate, end: Rate, share: float) -> Rate:
    """Along half a cosine wave."""
    return end + (start - end) * (1 + math.cos(math.pi * share)) / 2


def linear(start: Rate, end: Rate, share: float) -> Rate:
    """Along a straight line."""
    return start + (end - start) * share


def curve_named(name: str) -> Callable[[Rate, Rate, float], Rate]:
    """The curve that an ``anneal_strategy`` names."""
    if name not in ("cos", "linear"):
        raise ValueError(f"anneal_strategy must be one of 'cos' or 'linear', not {name!r}")
    return cosine if name == "cos" else linear
