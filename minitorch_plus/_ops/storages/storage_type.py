"""``FloatStorage`` and its siblings."""

from __future__ import annotations

from typing import Any, cast

from ..._core import dtypes
from ..._core.dtype import dtype as DType
from .typed_storage import TypedStorage


class StorageType(type):
    """A class that makes typed storages of one dtype, and counts them all as its instances."""

    dtype: DType

    def __call__(cls, *args: Any, **kwargs: Any) -> TypedStorage:
        return TypedStorage(*args, dtype=cls.dtype, **kwargs)

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, TypedStorage) and instance._dtype is cls.dtype


STORAGE_CLASSES: dict[DType, type[TypedStorage]] = {}


def _define(name: str, kind: DType) -> type[TypedStorage]:
    doc = f"The ``TypedStorage`` of ``{kind._name}``."
    made = StorageType(
        name, (TypedStorage,), {"dtype": kind, "__doc__": doc, "__module__": __name__}
    )
    return STORAGE_CLASSES.setdefault(kind, cast("type[TypedStorage]", made))


BFloat16Storage = _define("BFloat16Storage", dtypes.bfloat16)
BoolStorage = _define("BoolStorage", dtypes.bool_)
ByteStorage = _define("ByteStorage", dtypes.uint8)
CharStorage = _define("CharStorage", dtypes.int8)
ComplexDoubleStorage = _define("ComplexDoubleStorage", dtypes.complex128)
ComplexFloatStorage = _define("ComplexFloatStorage", dtypes.complex64)
DoubleStorage = _define("DoubleStorage", dtypes.float64)
FloatStorage = _define("FloatStorage", dtypes.float32)
HalfStorage = _define("HalfStorage", dtypes.float16)
IntStorage = _define("IntStorage", dtypes.int32)
LongStorage = _define("LongStorage", dtypes.int64)
QInt8Storage = _define("QInt8Storage", dtypes.qint8)
QInt32Storage = _define("QInt32Storage", dtypes.qint32)
QUInt8Storage = _define("QUInt8Storage", dtypes.quint8)
ShortStorage = _define("ShortStorage", dtypes.int16)
