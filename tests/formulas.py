"""Formulas that between them use every operation, for each target to be tried on."""

import numpy as np

from minitorch_plus._kernels.ir.formula import OPERATIONS
from minitorch_plus._kernels.reference.error_function import erf

NAMES = {
    kind: [name for name, kinds in OPERATIONS.items() if kind in kinds] for kind in ("f", "i", "b")
}


def every_operation(which, a, b):
    """Each element takes the operation that ``which`` numbers."""
    result = a
    for number, name in enumerate(NAMES[a.dtype.kind]):
        function = erf if name == "erf" else getattr(np, name)
        value = function(a, b) if getattr(function, "nin", 1) == 2 else function(a)
        result = np.where(which == number, value.astype(a.dtype), result)
    return result


def operands_for(dtype):
    """Every operation meets every pair of some ordinary and some extreme values."""
    kind = "f" if dtype.kind == "V" else dtype.kind
    values = {
        "f": [np.nan, np.inf, -np.inf, 0, 1, -1, 0.5, -2.5, 3.5, 1e-4, -0.3, 9, 6e4],
        "i": [0, 1, -1, 7, -300, 32767, -32768],
        "b": [False, True, True, False],
    }[kind]
    column, row = np.array(values).astype(dtype)[:, None], np.array(values).astype(dtype)
    return np.arange(len(NAMES[kind]), dtype=np.int32)[:, None, None], column, row
