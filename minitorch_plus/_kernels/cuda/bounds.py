"""Checks indices without waiting for the GPU. ``faults.py`` raises what is found."""

from __future__ import annotations

import os

from ..._core import Array, namespace
from .faults import note_for
from .launch import over_elements
from .layouts import dense, fresh


def clamped(index: Array, low: int, size: int) -> Array | None:
    """The indices, held inside ``[low, size)``; or None if they must be checked at once."""
    if not size or os.environ.get("CUDA_LAUNCH_BLOCKING") == "1":
        return None
    namespace(index)  # makes its GPU the current one
    index = dense(index.astype("int64", copy=False))
    result, note = fresh(index, *index.shape), note_for(index.device.id)  # type: ignore[attr-defined]
    args = (index, result, index.size, low, size, note)
    over_elements("bounds.clamp_indices", index, index.size, *args)
    return result
