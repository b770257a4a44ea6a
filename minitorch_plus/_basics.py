"""The top-level names that are not ops: dtypes, devices, constants and switches."""

from math import e as e, inf as inf, nan as nan, pi as pi

from ._core import dtypes as _dtypes
from ._core.device import (
    device as device,
    get_default_device as get_default_device,
    set_default_device as set_default_device,
)
from ._core.dtype import dtype as dtype
from ._core.dtypes import (
    DTYPE_TO_ENUM as DTYPE_TO_ENUM,
    ENUM_TO_DTYPE as ENUM_TO_DTYPE,
    bfloat16 as bfloat16,
    complex32 as complex32,
    complex64 as complex64,
    complex128 as complex128,
    float8_e4m3fn as float8_e4m3fn,
    float8_e4m3fnuz as float8_e4m3fnuz,
    float8_e5m2 as float8_e5m2,
    float8_e5m2fnuz as float8_e5m2fnuz,
    float16 as float16,
    float32 as float32,
    float64 as float64,
    get_default_dtype as get_default_dtype,
    int8 as int8,
    int16 as int16,
    int32 as int32,
    int64 as int64,
    qint8 as qint8,
    qint32 as qint32,
    quint8 as quint8,
    set_default_dtype as set_default_dtype,
    uint8 as uint8,
    uint16 as uint16,
    uint32 as uint32,
    uint64 as uint64,
)
from ._core.finfo import finfo as finfo
from ._core.iinfo import iinfo as iinfo
from ._core.layout import (
    layout as layout,
    sparse_coo as sparse_coo,
    sparse_csc as sparse_csc,
    sparse_csr as sparse_csr,
    strided as strided,
)
from ._core.memory_format import (
    channels_last as channels_last,
    channels_last_3d as channels_last_3d,
    contiguous_format as contiguous_format,
    memory_format as memory_format,
    preserve_format as preserve_format,
)
from ._core.out_of_memory_error import OutOfMemoryError as OutOfMemoryError
from ._core.promotion import (
    can_cast as can_cast,
    promote_types as promote_types,
    result_type as result_type,
)
from ._core.size import Size as Size
from ._dispatch import is_tensor as is_tensor
from ._tensor import Tensor as Tensor
from .autograd.grad_mode import (
    enable_grad as enable_grad,
    is_grad_enabled as is_grad_enabled,
    no_grad as no_grad,
    set_grad_enabled as set_grad_enabled,
)

bool = _dtypes.bool_
short, int, long = int16, int32, int64
half, float, double = float16, float32, float64
chalf, cfloat, cdouble = complex32, complex64, complex128
newaxis = None
