"""Where CuPy 14 computes otherwise than NumPy. These take and give NumPy's arrays."""

import numpy as np


def _differing(name, kinds, formula):
    exact = getattr(np, name)

    def ufunc(*operands, **options):
        if np.result_type(*operands).kind not in kinds:
            return exact(*operands, **options)
        own = formula(*operands)
        result = np.asarray(exact(*operands, **options))
        result[...] = own
        return result

    return ufunc


def _refuse_complex(*operands):
    raise TypeError("Wrong type of arguments for a logical function")


def _solve(a, b):
    if b.ndim > 1 and a.shape[:-1] != b.shape[:-1]:
        raise ValueError(f"solve does not broadcast {a.shape} and {b.shape}")
    return np.linalg.solve(a, b)


def _where(condition, x, y):
    if not isinstance(condition, np.ndarray):
        raise AttributeError(f"{type(condition).__name__!r} object has no attribute 'astype'")
    x, y = (v.astype("f") if str(getattr(v, "dtype", "")) == "bfloat16" else v for v in (x, y))
    return np.where(condition, x, y)


UFUNCS = {
    "floor_divide": _differing("floor_divide", "f", lambda a, b: np.floor(a / b)),
    "remainder": _differing("remainder", "f", lambda a, b: a - np.floor(a / b) * b),
    "fmod": _differing("fmod", "iu", lambda a, b: np.fmod(a, b, dtype=float)),
    **{
        name: _differing(name, "c", _refuse_complex)
        for name in ("logical_and", "logical_or", "logical_xor", "logical_not")
    },
}
FUNCTIONS = {"linalg.solve": _solve, "where": _where}
