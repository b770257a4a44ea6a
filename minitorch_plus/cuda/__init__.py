"""NVIDIA GPUs, through CuPy. Asking about them, and seeding them, is safe where there is none."""

from .. import _exports
from .._core import dtypes as _dtypes
from .._core.gpu import device_count
from .._core.out_of_memory_error import OutOfMemoryError
from .._ops.storages.tensor_type import define_tensor_type as _define
from . import nccl
from ._devices import (
    current_device,
    device,
    get_device_capability,
    get_device_name,
    get_device_properties,
    init,
    is_available,
    is_bf16_supported,
    is_initialized,
    set_device,
    synchronize,
)
from ._event import Event
from ._external_stream import ExternalStream
from ._memory import (
    empty_cache,
    max_memory_allocated,
    max_memory_reserved,
    mem_get_info,
    memory_allocated,
    memory_reserved,
    memory_stats,
    reset_peak_memory_stats,
)
from ._seeding import (
    get_rng_state,
    get_rng_state_all,
    initial_seed,
    manual_seed,
    manual_seed_all,
    seed,
    seed_all,
    set_rng_state,
    set_rng_state_all,
)
from ._stream import Stream, current_stream, default_stream, is_current_stream_capturing, set_stream
from ._stream_context import StreamContext, stream

FloatTensor = _define(_dtypes.float32, "cuda")
DoubleTensor = _define(_dtypes.float64, "cuda")
HalfTensor = _define(_dtypes.float16, "cuda")
BFloat16Tensor = _define(_dtypes.bfloat16, "cuda")
ByteTensor = _define(_dtypes.uint8, "cuda")
CharTensor = _define(_dtypes.int8, "cuda")
ShortTensor = _define(_dtypes.int16, "cuda")
IntTensor = _define(_dtypes.int32, "cuda")
LongTensor = _define(_dtypes.int64, "cuda")
BoolTensor = _define(_dtypes.bool_, "cuda")

__all__ = [
    "BFloat16Tensor",
    "BoolTensor",
    "ByteTensor",
    "CharTensor",
    "DoubleTensor",
    "Event",
    "ExternalStream",
    "FloatTensor",
    "HalfTensor",
    "IntTensor",
    "LongTensor",
    "OutOfMemoryError",
    "ShortTensor",
    "Stream",
    "StreamContext",
    "current_device",
    "current_stream",
    "default_stream",
    "device",
    "device_count",
    "empty_cache",
    "get_device_capability",
    "get_device_name",
    "get_device_properties",
    "get_rng_state",
    "get_rng_state_all",
    "init",
    "initial_seed",
    "is_available",
    "is_bf16_supported",
    "is_current_stream_capturing",
    "is_initialized",
    "manual_seed",
    "manual_seed_all",
    "max_memory_allocated",
    "max_memory_reserved",
    "mem_get_info",
    "memory_allocated",
    "memory_reserved",
    "memory_stats",
    "nccl",
    "reset_peak_memory_stats",
    "seed",
    "seed_all",
    "set_device",
    "set_rng_state",
    "set_rng_state_all",
    "set_stream",
    "stream",
    "synchronize",
]
_exports.publish(__name__)
