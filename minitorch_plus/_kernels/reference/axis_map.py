"""A sparse matrix that acts along one axis: the core of resizing, and of most padding."""

from __future__ import annotations

from functools import cached_property, lru_cache

import numpy as np

from ..._core import Array, Shape, namespace
from ..allocation import zeros
from ..dispatch import tunable
from ..steps import constant_table
from .indexing import take
from .summation import sum_axes

LARGEST_JOINT_MAP = 1 << 15  # entries


class AxisMap:
    """``output[rows[i]] += weights[i] * input[columns[i]]``, for each entry ``i``.

    The entries are dealt into rounds in which no row repeats. A round is then one gather and one
    plain sum, and there are only as many rounds as the fullest row has entries. If the rows
    are fewer than that, each is summed by itself.

    Args:
        shape: The lengths of the output and of the input.
        weights: None stands for ones, and leaves integers as they are.
    """

    def __init__(
        self, shape: Shape, rows: Array, columns: Array, weights: Array | None = None
    ) -> None:
        self.shape, self.rows, self.weights = shape, rows, weights
        self.columns = constant_table(columns)

    @classmethod
    def picking(cls, columns: Array, length: int) -> AxisMap:
        """The map that copies input ``columns[i]`` to output ``i``."""
        return cls((len(columns), length), np.arange(len(columns)), columns)

    @classmethod
    def from_table(
        cls, columns: Array, weights: Array, length: int, used: Array | bool = True
    ) -> AxisMap:
        """From tables with a row for each output, of which the entries marked ``used`` count."""
        rows, places = np.nonzero(np.broadcast_to(used, columns.shape))
        weights = np.broadcast_to(weights, columns.shape)[rows, places]
        return cls((len(columns), length), rows, columns[rows, places], weights)

    @cached_property
    def transposed(self) -> AxisMap:
        """The map that carries gradients back."""
        return AxisMap(self.shape[::-1], self.columns, self.rows, self.weights)

    @cached_property
    def by_rows(self) -> tuple[Array, Array, Array | None]:
        """Where each row's entries start (and the last ones end), their columns and weights."""
        order = np.argsort(self.rows, kind="stable")
        starts = np.searchsorted(self.rows[order], np.arange(self.shape[0] + 1))
        weights = None if self.weights is None else self.weights[order]
        return constant_table(starts), constant_table(self.columns[order]), weights

    @cached_property
    def _only_picks(self) -> bool:
        return self.weights is None and np.array_equal(self.rows, np.arange(self.shape[0]))

    @cached_property
    def _rounds(self) -> list[Array]:
        by_row = np.argsort(self.rows, kind="stable")
        rows = self.rows[by_row]
        turn = np.arange(len(rows)) - np.searchsorted(rows, rows)
        return np.split(by_row[np.argsort(turn, kind="stable")], np.cumsum(np.bincount(turn))[:-1])

    def _row(self, x: Array, axis: int, row: int) -> Array:
        xp, entries = namespace(x), self.rows == row
        weights = xp.asarray(self.weights[entries], x.real.dtype)  # type: ignore[index]
        terms = x.take(xp.asarray(self.columns[entries]), axis)
        terms *= weights.reshape(-1, *[1] * (x.ndim - axis - 1))
        return sum_axes(terms, (axis,), True)

    def along(self, x: Array, axis: int) -> Array:
        """Applies the map along an axis, counted from the front."""
        if self._only_picks:
            return take(x, axis, namespace(x).asarray(self.columns))
        return apply_map(x, axis, self)

    def _in_rounds(self, x: Array, axis: int) -> Array:
        xp, length = namespace(x), self.shape[0]
        if self.weights is not None and 0 < length < len(self._rounds):
            return xp.concatenate([self._row(x, axis, row) for row in range(length)], axis)
        y: Array | None = None
        for entries in self._rounds:
            term = x.take(xp.asarray(self.columns[entries]), axis)
            if self.weights is not None:
                weights = xp.asarray(self.weights[entries], x.real.dtype)
                term *= weights.reshape(-1, *[1] * (x.ndim - axis - 1))
            if y is None and len(entries) == length:
                y = term
                continue
            if y is None:
                y = zeros((*x.shape[:axis], length, *x.shape[axis + 1 :]), x.dtype, xp)
            rows = slice(None) if len(entries) == length else xp.asarray(self.rows[entries])
            y[(*[slice(None)] * axis, rows)] += term
        return y  # type: ignore[return-value]  # there is always a round


@tunable
def apply_map(x: Array, axis: int, axis_map: AxisMap) -> Array:
    """What ``AxisMap.along`` does."""
    return axis_map._in_rounds(x, axis)


@lru_cache(16)
def joint_map(outer: AxisMap, inner: AxisMap) -> AxisMap | None:
    """Two maps as one, along their two axes run together, if they are like padding and small."""
    shape = outer.shape[0] * inner.shape[0], outer.shape[1] * inner.shape[1]
    weighted = outer.weights is not None or inner.weights is not None
    if weighted or max(shape) > min(2 * min(shape), LARGEST_JOINT_MAP):
        return None
    rows = np.add.outer(outer.rows * inner.shape[0], inner.rows)
    columns = np.add.outer(outer.columns * inner.shape[1], inner.columns)
    return AxisMap(shape, rows.ravel(), columns.ravel())
