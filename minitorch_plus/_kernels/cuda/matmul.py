"""Products, which CuPy hands to cuBLAS, in TF32 where the user's flags allow it."""

from __future__ import annotations

import numpy as np

from ..._core import Array, namespace
from ..reference import matmul as reference
from .precision import allows_tf32

TF32 = 7  # CuPy's COMPUTE_TYPE_TF32


def matmul(a: Array, b: Array, bias: Array | None) -> Array:
    if a.ndim == b.ndim == 3 and len(a) == len(b) == 1:  # as a convolution with one group gives
        return matmul(a[0], b[0], bias)[None]
    product = reference.matmul.__wrapped__  # type: ignore[attr-defined]
    if a.dtype != np.float32 or not allows_tf32():
        return product(a, b, bias)
    settings = namespace(a)._core  # CuPy's only public switch is read once, as it is imported
    before = settings.get_compute_type(a.dtype)
    settings.set_compute_type(a.dtype, TF32)
    try:
        return product(a, b, bias)
    finally:
        settings.set_compute_type(a.dtype, before)
