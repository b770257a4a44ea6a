"""The table of dtypes, from which the enum maps and every look-up derive."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from .dtype import BOOLEAN, COMPLEX, FLOATING, INTEGER, QUANTIZED, dtype

DTypeLike: TypeAlias = dtype | str | type

DTYPE_TO_ENUM: dict[str, int] = {}
ENUM_TO_DTYPE: dict[int, dtype] = {}
FROM_NUMPY: dict[np.dtype[Any], dtype] = {}


def _row(enum: int, names: str, category: int, itemsize: int, stored_as: str = "") -> dtype:
    spellings = names.split()
    DTYPE_TO_ENUM.update(dict.fromkeys(spellings, enum))
    ENUM_TO_DTYPE[enum] = dtype(spellings[-1], enum, category, itemsize, stored_as)
    return ENUM_TO_DTYPE[enum]


uint8 = _row(0, "uint8", INTEGER, 1)
int8 = _row(1, "int8", INTEGER, 1)
int16 = _row(2, "short int16", INTEGER, 2)
int32 = _row(3, "int int32", INTEGER, 4)
int64 = _row(4, "long int64", INTEGER, 8)
float16 = _row(5, "half float16", FLOATING, 2)
float32 = _row(6, "float float32", FLOATING, 4)
float64 = _row(7, "double float64", FLOATING, 8)
complex32 = _row(8, "complex_half complex32", COMPLEX, 4)
complex64 = _row(9, "complex_float complex64", COMPLEX, 8)
complex128 = _row(10, "complex_double complex128", COMPLEX, 16)
bool_ = _row(11, "bool", BOOLEAN, 1)
qint8 = _row(12, "qint8", QUANTIZED, 1, "int8")
quint8 = _row(13, "quint8", QUANTIZED, 1, "uint8")
qint32 = _row(14, "qint32", QUANTIZED, 4, "int32")
bfloat16 = _row(15, "bfloat16", FLOATING, 2)
float8_e5m2 = _row(23, "float8_e5m2", FLOATING, 1)
float8_e4m3fn = _row(24, "float8_e4m3fn", FLOATING, 1)
float8_e5m2fnuz = _row(25, "float8_e5m2fnuz", FLOATING, 1)
float8_e4m3fnuz = _row(26, "float8_e4m3fnuz", FLOATING, 1)
uint16 = _row(27, "uint16", INTEGER, 2)
uint32 = _row(28, "uint32", INTEGER, 4)
uint64 = _row(29, "uint64", INTEGER, 8)

for _real, _complex in ((float16, complex32), (float32, complex64), (float64, complex128)):
    _real._complex = _complex._complex = _complex
    _complex._real = _real
bfloat16._complex = complex64

_PYTHON_TYPES: dict[object, dtype] = {bool: bool_, int: int64, float: float64, complex: complex128}
_default = float32


def as_dtype(value: DTypeLike) -> dtype:
    """The dtype that a ``dtype=`` argument means: itself, a name or a Python number type."""
    if isinstance(value, dtype):
        return value
    if isinstance(value, str) and value in DTYPE_TO_ENUM:
        return ENUM_TO_DTYPE[DTYPE_TO_ENUM[value]]
    if isinstance(value, type) and value in _PYTHON_TYPES:
        return _PYTHON_TYPES[value]
    raise TypeError(f"dtype must be a dtype such as torch.float32, or its name, not {value!r}")


def dtype_of(numpy_dtype: np.dtype[Any]) -> dtype:
    """Our dtype for an array's."""
    try:
        return FROM_NUMPY[numpy_dtype]
    except KeyError:
        if numpy_dtype.name not in DTYPE_TO_ENUM:
            raise TypeError(f"a tensor can't hold NumPy's dtype {numpy_dtype}") from None
        if not numpy_dtype.isnative:
            raise ValueError(f"dtype {numpy_dtype.str} is not in native byte order") from None
        return FROM_NUMPY.setdefault(numpy_dtype, as_dtype(numpy_dtype.name))


def get_default_dtype() -> dtype:
    """The dtype that Python floats and the factories get when none is given.

    Example:
        >>> torch.get_default_dtype()
        torch.float32
    """
    return _default


def set_default_dtype(d: DTypeLike, /) -> None:
    """Chooses the default floating-point dtype, for the whole process.

    Args:
        d: ``float16``, ``bfloat16``, ``float32`` or ``float64``.

    Example:
        >>> torch.set_default_dtype(torch.float64)
        >>> torch.tensor(0.5).dtype
        torch.float64
        >>> torch.set_default_dtype(torch.float32)
    """
    global _default
    if as_dtype(d) not in (float16, bfloat16, float32, float64):
        raise TypeError(f"only floating-point types are supported as the default type, not {d}")
    _default = as_dtype(d)
