"""Takes an array from another library through DLPack.

NumPy or CuPy does the exchange. NumPy doesn't know the narrow dtypes, so they pass through it as
unsigned integers of their width, and the capsule's type code is changed on the way.
"""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np

from ..._core import Array, dtypes, gpu
from .capsule import Capsule

NARROW_CODES = {
    dtypes.bfloat16: (4, 16),
    dtypes.complex32: (5, 32),
    dtypes.float8_e4m3fn: (10, 8),
    dtypes.float8_e4m3fnuz: (11, 8),
    dtypes.float8_e5m2: (12, 8),
    dtypes.float8_e5m2fnuz: (13, 8),
}
_UNSIGNED = 1
_ON_GPU = 2, 13  # DLPack's codes for CUDA's own memory, and for what it shares with the host
_DEFAULT_STREAM = 1


def imported(source: Any) -> Array:
    """NumPy's or CuPy's array over the memory of a capsule, or of what has ``__dlpack__``."""
    capsule = Capsule(_capsule_of(source))
    element = tuple(capsule.element)
    narrow = next((kind for kind, code in NARROW_CODES.items() if code == element), None)
    if capsule.device[0] in _ON_GPU:
        return gpu.activate(capsule.device[1]).from_dlpack(capsule.capsule)
    if narrow is not None:
        capsule.element[0] = _UNSIGNED
    array = np.from_dlpack(capsule)
    if not (capsule.read_only or array.flags.writeable):
        array = _writable(array)
    return array if narrow is None else array.view(narrow._numpy)


def _capsule_of(source: Any) -> Any:
    if not hasattr(source, "__dlpack__"):
        return source
    options = {}
    kind, index = source.__dlpack_device__() if hasattr(source, "__dlpack_device__") else (1, 0)
    if kind in _ON_GPU:  # the other library makes this stream wait for the array
        options["stream"] = gpu.activate(index).cuda.get_current_stream().ptr or _DEFAULT_STREAM
    try:
        return source.__dlpack__(max_version=(1, 0), **options)
    except TypeError:  # a library from before DLPack 1
        return source.__dlpack__(**options)


def _writable(array: Array) -> Array:
    """NumPy takes an unversioned capsule to be read-only, and its older releases any capsule."""
    interface = array.__array_interface__
    interface["data"] = interface["data"][0], False
    return np.asarray(SimpleNamespace(__array_interface__=interface, owner=array))
