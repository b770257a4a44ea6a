"""The precision that cuBLAS is asked for. The stand-in notes it, and computes in full."""

import numpy as np

_compute_types = {}


def set_compute_type(dtype, compute_type):
    _compute_types[np.dtype(dtype)] = compute_type


def get_compute_type(dtype):
    return _compute_types.get(np.dtype(dtype), 1)
