"""Selection by a full sort, which a GPU does quickly, and which puts NaN where PyTorch does."""

from __future__ import annotations

from ..._core import Array
from ..reference import ordering as reference


def top_indices(x: Array, count: int, largest: bool) -> Array:
    return reference.argsort(x, largest)[..., :count]
