"""Kernels that take 16-bit floats as they lie, and compute in float32."""

from __future__ import annotations

import functools
from typing import Any, cast

import numpy as np

from .._core.arrays import MaybeArray
from .._core.dtypes import dtype_of
from .dispatch import Kernel, tunable
from .reference import copying


@functools.cache
def wide(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The dtype of the arithmetic on arrays of this one."""
    return dtype_of(dtype)._wide._numpy


def widened(array: MaybeArray) -> MaybeArray:
    """The array in the dtype of its arithmetic; None stays None."""
    return array if array is None else copying.cast(array, wide(array.dtype))


def tunable_in_halves(reference: Kernel) -> Kernel:
    """``tunable``, for a kernel whose first argument may hold 16-bit floats.

    Unless the twin takes those, the call starts again with float32 copies of all such arrays. So
    the reference never sees one, and a result may come in float32, for the plan to round.
    """

    @functools.wraps(reference)
    def untuned(first: Any, *others: Any) -> Any:
        if wide(first.dtype) == first.dtype:
            return reference(first, *others)
        return dispatch(*[widened(x) if hasattr(x, "dtype") else x for x in (first, *others)])

    dispatch = tunable(untuned)
    return cast(Kernel, dispatch)
