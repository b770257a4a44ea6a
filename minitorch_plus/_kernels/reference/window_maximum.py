"""Finds the maxima of windows that are listed, since they follow no fixed stride."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..._core import Array, namespace
from ..dispatch import tunable


def winning_places(values: Array) -> Array:
    """Where along the last axis the maximum is: the first, or the last NaN."""
    winners, nans = values.argmax(-1), np.isnan(values)
    if not nans.any():
        return winners
    last_nans = values.shape[-1] - 1 - nans[..., ::-1].argmax(-1)
    return namespace(values).where(nans.any(-1), last_nans, winners)


def window_argmax(x: Array, tables: Sequence[Array]) -> Array:
    """Where in its flattened channel each window's maximum is.

    There is a table of positions for each of the last dimensions, of shape
    ``(planes or 1, outputs, taps)``, where a plane is one channel of one sample.
    """
    dims = len(tables)
    leading, size = x.shape[:-dims], x.shape[-dims:]
    positions: Array = 0  # type: ignore[assignment]  # an array after the first table
    for axis, table in enumerate(tables):
        shape = [len(table)] + [1] * 2 * dims
        shape[1 + axis], shape[1 + dims + axis] = table.shape[1:]
        positions = positions * size[axis] + table.reshape(shape)
    output, taps = positions.shape[1 : 1 + dims], math.prod(positions.shape[1 + dims :])
    positions = positions.reshape(len(positions), math.prod(output), taps)
    planes = x.reshape(math.prod(leading), math.prod(size))
    return winning_positions(planes, positions).reshape(leading + output)


@tunable
def winning_positions(planes: Array, positions: Array) -> Array:
    """For each plane and window, the winner among the (planes or 1, windows, taps) positions."""
    xp = namespace(planes)
    winners = winning_places(xp.take_along_axis(planes[:, None], positions, 2))
    return xp.take_along_axis(positions, winners[..., None], 2)[..., 0]
