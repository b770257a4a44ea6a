"""The functions of the table, each run by NumPy's function of the same name."""

import operator

import numpy as np

from . import _machine, _quirks, _tables
from ._array import adopt, check_call, ndarray, unwrap, wrapped
from ._machine import current_device, transfers

# These must read something back, such as the size of their result.
_WAITING = {"argwhere", "bincount", "flatnonzero", "nonzero", "unique", "delete"}
_VIEWS = {
    "broadcast_to", "broadcast_arrays", "diagonal", "expand_dims", "flip", "may_share_memory",
    "moveaxis", "ndim", "shape", "squeeze", "swapaxes", "transpose", "lib.stride_tricks.as_strided",
}  # fmt: skip


def _function(name, parameters):
    host = _quirks.FUNCTIONS.get(name) or operator.attrgetter(name)(np)

    def function(*args, **options):
        check_call(name, parameters, args, options)
        if name in _WAITING:
            transfers.append(("wait", name))
        sources = []
        args, options = unwrap((args, options), sources, name in _VIEWS)
        if name == "take_along_axis":
            args = (args[0], wrapped(args[1], args[0].shape[args[2]]), *args[2:])
        try:
            with np.errstate(all="ignore"):
                result = host(*args, **options)
        except np.linalg.LinAlgError as error:
            if _machine.linalg_errors == "raise":
                raise
            raise AssertionError(f"CuPy's {name} would have failed silently: {error}") from None
        keeps_order = name.endswith("_like") or name in ("copy", "asfortranarray")
        return adopt(result, sources, "K" if keeps_order else "C")

    return function


def array(obj, dtype=None, copy=True, order="K", *, blocking=False):
    if not isinstance(obj, ndarray):
        transfers.append(("to device", np.shape(obj)))
        return adopt(np.array(obj, dtype, order=order), [], "K")
    if copy or obj.device.id != current_device():
        return adopt(np.array(obj._host, dtype, order=order), [], "K")
    return adopt(np.asarray(obj._host, dtype, order), [obj], "K")


def asarray(a, dtype=None, order=None, *, blocking=False):
    return array(a, dtype, False, order or "K")


def empty(shape, dtype=float, order="C"):
    return ndarray(shape, dtype, order=order)


def take(a, indices, axis=None, out=None):
    return a.take(indices, axis, out)


def matmul(a, b, out=None):
    sources = []
    a, b, out = unwrap((a, b, out), sources)
    with np.errstate(all="ignore"):
        return adopt(np.matmul(a, b, out=out), sources)


BY_NAME = {name: _function(name, parameters) for name, parameters in _tables.FUNCTIONS.items()}
BY_NAME |= {function.__name__: function for function in (array, asarray, empty, take, matmul)}
