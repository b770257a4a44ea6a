"""A tensor's memory, as elements of one dtype."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..._core import CPU
from ..._core.device import DeviceLike
from ..._core.dtype import dtype as DType
from ..._core.dtypes import DTypeLike, as_dtype, get_default_dtype, uint8
from ..._dispatch.memory import storage_of
from .blocks import block_from_buffer, flat_tensor
from .mapped_files import FilePath, from_file
from .storage_base import StorageBase
from .untyped_storage import UntypedStorage

if TYPE_CHECKING:
    from ..._tensor import Tensor


def _cast_method(name: str) -> Callable[[TypedStorage], TypedStorage]:
    def method(self: TypedStorage) -> TypedStorage:
        return self._elements().to(as_dtype(name), copy=True).storage()

    method.__doc__ = f"A copy, with elements of ``{name}``."
    return method


class TypedStorage(StorageBase):
    """The older view of a storage, which has a dtype.

    Args:
        contents: A number of elements, left uninitialised, or a sequence of their values.
        device: Where the memory is.
        dtype: The type of the elements; by default, the default dtype.
        wrap_storage: An ``UntypedStorage`` whose memory to share, in place of ``contents``.
    """

    def __init__(
        self,
        contents: Any = None,
        /,
        *,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
        wrap_storage: UntypedStorage | None = None,
    ) -> None:
        self._dtype = self._kind(dtype)
        if wrap_storage is None:
            made = flat_tensor(0 if contents is None else contents, self._dtype, device)
            self._block, self._device = storage_of(made), made._device
        elif not isinstance(wrap_storage, UntypedStorage):
            raise TypeError(f"wrap_storage must be UntypedStorage, not {type(wrap_storage)}")
        elif contents is None and device is None:
            self._block, self._device = wrap_storage._block, wrap_storage._device
        else:
            raise RuntimeError("wrap_storage can't be combined with contents or a device")

    @classmethod
    def _kind(cls, asked: DTypeLike | None) -> DType:
        """The dtype of a new storage. Classes such as ``FloatStorage`` have a fixed one."""
        fixed: object = cls.dtype
        if not isinstance(fixed, DType):
            return get_default_dtype() if asked is None else as_dtype(asked)
        if asked is not None and as_dtype(asked) is not fixed:
            raise RuntimeError(f"a {cls.__name__} holds {fixed}, not {asked}")
        return fixed

    @classmethod
    def from_buffer(
        cls,
        buffer: Any,
        byte_order: str = "native",
        count: int = -1,
        offset: int = 0,
        dtype: DTypeLike | None = None,
    ) -> TypedStorage:
        """A copy of ``count`` elements, from ``offset`` bytes into a buffer.

        Example:
            >>> torch.ByteTensor(torch.ByteStorage.from_buffer(b"hi")).tolist()
            [104, 105]
        """
        kind = cls._kind(dtype)
        block = block_from_buffer(buffer, kind, byte_order, count, offset)
        return TypedStorage._over(block, CPU, kind)

    @classmethod
    def from_file(cls, filename: FilePath, shared: bool = False, size: int = 0) -> TypedStorage:
        """The first ``size`` elements of a file, mapped into memory; see ``from_file``."""
        return from_file(filename, shared, size, dtype=cls._kind(None)).storage()

    def _as_tensor(self, wanted: DTypeLike | None) -> Tensor:
        if wanted is not None and as_dtype(wanted) is not self._dtype:
            raise RuntimeError(f"Expected a Storage of type {wanted}, not of {self._dtype}")
        return self._elements()

    @property
    def dtype(self) -> DType:
        """The type of the elements."""
        return self._dtype

    def untyped(self) -> UntypedStorage:
        """The same memory, as bytes."""
        return UntypedStorage._over(self._block, self._device, uint8)

    def type(self, dtype: Any = None) -> Any:
        """The name of the class, such as ``"torch.FloatStorage"``; or, given one, a cast to it."""
        elements = self._elements()
        if dtype is None:
            return elements.type().replace("Tensor", "Storage")
        wanted = dtype.replace("Storage", "Tensor") if isinstance(dtype, str) else dtype.dtype
        cast = elements.type(wanted)
        return self if cast is elements else cast.storage()

    _untyped_storage = property(untyped)

    def __repr__(self) -> str:
        return self._listing(f"TypedStorage(dtype={self._dtype}, device={self._device})")

    bool, byte, char = _cast_method("bool"), _cast_method("uint8"), _cast_method("int8")
    short, int, long = _cast_method("int16"), _cast_method("int32"), _cast_method("int64")
    half, bfloat16 = _cast_method("float16"), _cast_method("bfloat16")
    float, complex_float = _cast_method("float32"), _cast_method("complex64")
    double, complex_double = _cast_method("float64"), _cast_method("complex128")
