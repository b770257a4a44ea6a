"""What the random samplers share."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from ...._core.dtypes import int64
from ...._ops.exports import Generator, empty
from ...._tensor import Tensor

_CHUNK = 1 << 14


def draw_seed(generator: Generator | None = None) -> int:
    """A seed of 63 bits."""
    seed: int = empty((), dtype=int64, device="cpu").random_(generator=generator).item()
    return seed


def elements(indices: Tensor) -> Iterator[int]:
    """The indices as Python's ints, a chunk at a time, since those are five times as large."""
    starts = range(0, len(indices), _CHUNK)
    return chain.from_iterable(indices[start : start + _CHUNK].tolist() for start in starts)
