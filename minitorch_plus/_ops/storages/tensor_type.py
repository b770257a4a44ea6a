"""``FloatTensor`` and its siblings."""

from __future__ import annotations

import warnings
from typing import Any, overload

from ..._core import dtypes
from ..._core.device import DeviceLike, set_default_device, usable_device
from ..._core.dtype import dtype as DType
from ..._core.layout import strided
from ..._core.memory_format import memory_format as MemoryFormat
from ..._core.size import Size
from ..._dispatch import Tensor, is_tensor, public
from ..creation.filled import empty
from ..creation.from_data import tensor
from .storage_base import StorageBase
from .storage_type import STORAGE_CLASSES


class TensorType(type):
    """A class that makes tensors of one dtype, and counts dense ones on its device as instances."""

    dtype: DType
    _device_type: str
    layout = strided
    is_cuda = is_sparse = False

    def __init__(cls, name: str, bases: tuple[type, ...], fields: dict[str, Any]) -> None:
        if bases:
            raise TypeError(f"{bases[0]} is not an acceptable base type; derive {name} from Tensor")

    def __call__(cls, *args: Any, device: DeviceLike | None = None) -> Tensor:
        where = cls._device_type if device is None else device
        only = args[0] if len(args) == 1 else None
        if is_tensor(only):
            if only._dtype is not cls.dtype:
                raise TypeError(
                    f"{cls.__name__} expected a tensor of {cls.dtype}, not {only.dtype}"
                )
            return only.to(where)[...]
        if isinstance(only, StorageBase):
            return empty(0, dtype=cls.dtype, device=where).set_(only)
        if hasattr(only, "__len__") and not isinstance(only, Size):
            return tensor(only, dtype=cls.dtype, device=where)
        return empty(*args or (0,), dtype=cls.dtype, device=where)

    def __instancecheck__(cls, instance: object) -> bool:
        if not is_tensor(instance):
            return False
        return (
            instance._dtype is cls.dtype
            and instance.is_cuda == cls.is_cuda
            and instance.layout is strided
        )

    def __repr__(cls) -> str:
        return f"<class 'torch.{'cuda.' * cls.is_cuda}{cls.__name__}'>"


def _stem(kind: DType) -> str:
    """The dtype as the names of classes spell it."""
    if kind in STORAGE_CLASSES:
        return STORAGE_CLASSES[kind].__name__.removesuffix("Storage")
    return "ComplexHalf" if kind.is_complex else kind._name.capitalize().replace("Uint", "UInt")


def define_tensor_type(kind: DType, device_type: str = "cpu") -> TensorType:
    """The class for a dtype, on the CPU or on ``"cuda"``."""
    doc = f"Makes a tensor of ``{kind._name}`` from sizes, data or a storage."
    is_cuda = device_type == "cuda"
    module = __name__.partition(".")[0] + ".cuda" if is_cuda else __name__
    fields = {"dtype": kind, "is_cuda": is_cuda, "_device_type": device_type}
    fields |= {"__doc__": doc, "__module__": module}
    return TensorType(f"{_stem(kind)}Tensor", (), fields)


FloatTensor = define_tensor_type(dtypes.float32)
DoubleTensor = define_tensor_type(dtypes.float64)
HalfTensor = define_tensor_type(dtypes.float16)
ByteTensor = define_tensor_type(dtypes.uint8)
CharTensor = define_tensor_type(dtypes.int8)
ShortTensor = define_tensor_type(dtypes.int16)
IntTensor = define_tensor_type(dtypes.int32)
LongTensor = define_tensor_type(dtypes.int64)
BoolTensor = define_tensor_type(dtypes.bool_)
BFloat16Tensor = define_tensor_type(dtypes.bfloat16)

TENSOR_TYPE_CLASSES = [
    FloatTensor, DoubleTensor, HalfTensor, ByteTensor, CharTensor, ShortTensor, IntTensor,
    LongTensor, BoolTensor,
]  # fmt: skip
DTYPE_TO_CLASS = {cls.dtype: cls for cls in TENSOR_TYPE_CLASSES}


def _read_type(wanted: Any) -> tuple[DType, str | None]:
    """The dtype and device that a dtype, a tensor class or the name of one stands for."""
    if isinstance(wanted, TensorType):
        return wanted.dtype, wanted._device_type
    if isinstance(wanted, type) and hasattr(wanted, "as_subclass"):
        return dtypes.get_default_dtype(), "cpu"
    if isinstance(wanted, str) and wanted not in dtypes.DTYPE_TO_ENUM:
        for kind in dtypes.ENUM_TO_DTYPE.values():
            for prefix, where in (("torch", "cpu"), ("torch.cuda", "cuda")):
                if wanted == f"{prefix}.{_stem(kind)}Tensor":
                    return kind, where
        if wanted == "torch.Tensor":
            return dtypes.get_default_dtype(), "cpu"
        raise ValueError(f"invalid type: {wanted!r}")
    return dtypes.as_dtype(wanted), None


@overload
def tensor_type(input: Tensor, dtype: None = None) -> str: ...
@overload
def tensor_type(
    input: Tensor,
    dtype: dtypes.DTypeLike,
    non_blocking: bool = False,
    *,
    memory_format: MemoryFormat | None = None,
) -> Tensor: ...
def tensor_type(
    input: Tensor,
    dtype: dtypes.DTypeLike | None = None,
    non_blocking: bool = False,
    *,
    memory_format: MemoryFormat | None = None,
) -> Tensor | str:
    """The name of the tensor's type; or, given a dtype, class or name, the tensor as that type.

    Args:
        dtype: A dtype, a class such as ``FloatTensor``, or the name of such a class.

    Example:
        >>> torch.ones(2).type(torch.LongTensor).type()
        'torch.LongTensor'
    """
    if dtype is None:
        marks = {
            "cuda.": input.is_cuda,
            "meta.": input.is_meta,
            "sparse.": input.is_sparse,
            "quantized.": input.is_quantized,
        }
        return f"torch.{''.join(mark for mark in marks if marks[mark])}{_stem(input._dtype)}Tensor"
    kind, where = _read_type(dtype)
    if where == input._device.type:
        where = None  # it stays on the GPU that it is on
    return input.to(
        device=where, dtype=kind, non_blocking=non_blocking, memory_format=memory_format
    )


@public
def set_default_tensor_type(t: type | str, /) -> None:
    """The older spelling of ``set_default_dtype`` and ``set_default_device``, by a class."""
    kind, where = _read_type(t)
    if where is None:
        raise TypeError(f"expected a tensor type, such as FloatTensor, not {t!r}")
    place = usable_device(where)
    warnings.warn(
        "set_default_tensor_type() is deprecated; use set_default_dtype() and set_default_device()",
        stacklevel=3,
    )
    dtypes.set_default_dtype(kind)
    set_default_device(place)
