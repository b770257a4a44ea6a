"""A smooth function as a table of short Taylor series about evenly spaced points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core import Array, namespace
from ..._core.device import device_of


class TaylorTable:
    """Evaluates a function on ``[start, stop]`` by the series about the nearest grid point.

    Args:
        start: The first grid point.
        density: Grid points per unit: a power of two, so that they are exact.
        rows: ``rows[n][i]`` is the n-th derivative at grid point ``i``, over ``n!``.
    """

    def __init__(self, start: float, density: int, rows: Sequence[Array]) -> None:
        self.start, self.density = start, density
        self.stop = start + (len(rows[0]) - 1) / density
        self._rows = np.array(rows)
        self._copies: dict[tuple[Any, ...], Array] = {}

    def __call__(self, x: Array, terms: int | None = None) -> Array:
        """The values in the precision of ``x``. Beyond the table, they are those at its ends."""
        xp = namespace(x)
        key = device_of(x), x.dtype
        if key not in self._copies:
            self._copies[key] = xp.asarray(self._rows, x.dtype)
        rows = self._copies[key][:terms]
        x = xp.clip(x, self.start, self.stop)
        nearest = xp.rint(xp.fmax(x, self.start) * self.density)  # fmax gives NaN an index
        offset = x - nearest / self.density
        index = nearest.astype(np.intp) - round(self.start * self.density)
        total = rows[-1].take(index)
        for row in rows[-2::-1]:
            total *= offset
            total += row.take(index)
        return total
