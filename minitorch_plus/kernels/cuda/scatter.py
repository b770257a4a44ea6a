"""Adds at indices, in the dtypes for which CuPy has no atomic addition too."""

from __future__ import annotations

import warnings
from typing import Any

from ...core.arrays import Array, namespace
from .. import switches
from ..reference.copying import copy_into


def note_unordered_sums(name: str) -> None:
    """Raises or warns, if the user has asked for the same bits on every run."""
    if switches.deterministic:
        message = f"{name} does not have a deterministic implementation on a GPU"
        if not switches.deterministic_warn_only:
            raise RuntimeError(f"{message}, but use_deterministic_algorithms(True) is set")
        warnings.warn(message, stacklevel=2)


def combine_at(ufunc: str, target: Array, key: tuple[Any, ...], values: Array) -> None:
    """``ufunc.at`` for ``add``, ``maximum`` or ``minimum``. Small dtypes go through 32 bits."""
    combine = getattr(namespace(target), ufunc)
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
