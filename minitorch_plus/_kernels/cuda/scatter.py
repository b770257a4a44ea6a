"""Sums and extremes at indices, also where CuPy has no exact atomic operation."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from ..._core import Array, namespace
from .. import switches
from ..reference.copying import copy_into


def note_unordered_sums(name: str) -> None:
    """Raises or warns, if the user has asked for the same bits on every run."""
    if switches.deterministic:
        message = f"{name} does not have a deterministic implementation on a GPU"
        if not switches.deterministic_warn_only:
            raise RuntimeError(f"{message}, but use_deterministic_algorithms(True) is set")
        warnings.warn(message, stacklevel=2)


def _flip_negatives(bits: Array) -> Array:
    """Makes the bits of floats count up as the floats do, or undoes that."""
    return namespace(bits).where(bits < 0, bits ^ np.iinfo(bits.dtype).max, bits)


def _as_ordered_integers(x: Array, ufunc: str) -> Array:
    """CuPy's atomic extremes of floats round to float32 and drop NaN. Here a NaN always wins."""
    size = max(x.itemsize, 4)
    x, limits = x.astype(f"f{size}"), np.iinfo(f"i{size}")
    keys = _flip_negatives(x.view(limits.dtype))
    winner = namespace(x).full((), limits.max if ufunc == "maximum" else limits.min, limits.dtype)
    return namespace(x).where(x != x, winner, keys)


def combine_at(ufunc: str, target: Array, key: tuple[Any, ...], values: Array) -> None:
    """``ufunc.at`` for ``add``, ``maximum`` or ``minimum``. Small dtypes go through 32 bits."""
    combine = getattr(namespace(target), ufunc)
    if ufunc != "add" and target.dtype.kind not in "biu":
        keys = _as_ordered_integers(target, ufunc)
        combine.at(keys, key, _as_ordered_integers(values, ufunc))
        copy_into(target, _flip_negatives(keys).view(f"f{keys.itemsize}"))
        return
    if target.itemsize >= 4:
        combine.at(target, key, values)
        return
    wide = target.astype("int32" if target.dtype.kind in "biu" else "float32")
    combine.at(wide, key, values.astype(wide.dtype))
    copy_into(target, wide)


def add_at(target: Array, key: tuple[Any, ...], values: Array) -> None:
    if target.dtype.kind not in "biu":
        note_unordered_sums("adding at indices (as index_add and the gradient of an index do)")
    if target.dtype.kind == "c":
        combine_at("add", target.real, key, values.real)
        combine_at("add", target.imag, key, values.imag)
    else:
        combine_at("add", target, key, values)
