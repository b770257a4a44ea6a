"""The top-level names that are not ops: dtypes, devices, constants and switches."""

from math import e, inf, nan, pi

from ._core.device import device, get_default_device, set_default_device
from ._core.dtype import dtype
from ._core.dtypes import (
    DTYPE_TO_ENUM,
    ENUM_TO_DTYPE,
    bfloat16,
    complex32,
    complex64,
    complex128,
    float8_e4m3fn,
    float8_e5m2,
    float16,
    float32,
    float64,
    get_default_dtype,
    int8,
    int16,
    int32,
    int64,
    qint8,
    qint32,
    quint8,
    set_default_dtype,
    uint8,
    uint16,
    uint32,
    uint64,
)
from ._core.dtypes import bool_ as bool
from ._core.dtypes import complex32 as chalf
from ._core.dtypes import complex64 as cfloat
from ._core.dtypes import complex128 as cdouble
from ._core.dtypes import float16 as half
from ._core.dtypes import float32 as float
from ._core.dtypes import float64 as double
from ._core.dtypes import int16 as short
from ._core.dtypes import int32 as int
from ._core.dtypes import int64 as long
from ._core.finfo import finfo
from ._core.iinfo import iinfo
from ._core.layout import layout, sparse_coo, strided
from ._core.memory_format import (
    channels_last,
    channels_last_3d,
    contiguous_format,
    memory_format,
    preserve_format,
)
from ._core.out_of_memory_error import OutOfMemoryError
from ._core.promotion import can_cast, promote_types, result_type
from ._core.size import Size
from ._dispatch import is_tensor
from ._tensor import Tensor
from .autograd.grad_mode import enable_grad, is_grad_enabled, no_grad, set_grad_enabled

newaxis = None

__all__ = [
    "DTYPE_TO_ENUM",
    "ENUM_TO_DTYPE",
    "OutOfMemoryError",
    "Size",
    "Tensor",
    "bfloat16",
    "bool",
    "can_cast",
    "cdouble",
    "cfloat",
    "chalf",
    "channels_last",
    "channels_last_3d",
    "complex32",
    "complex64",
    "complex128",
    "contiguous_format",
    "device",
    "double",
    "dtype",
    "e",
    "enable_grad",
    "finfo",
    "float",
    "float8_e4m3fn",
    "float8_e5m2",
    "float16",
    "float32",
    "float64",
    "get_default_device",
    "get_default_dtype",
    "half",
    "iinfo",
    "inf",
    "int",
    "int8",
    "int16",
    "int32",
    "int64",
    "is_grad_enabled",
    "is_tensor",
    "layout",
    "long",
    "memory_format",
    "nan",
    "newaxis",
    "no_grad",
    "pi",
    "preserve_format",
    "promote_types",
    "qint8",
    "qint32",
    "quint8",
    "result_type",
    "set_default_device",
    "set_default_dtype",
    "set_grad_enabled",
    "short",
    "sparse_coo",
    "strided",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
]
