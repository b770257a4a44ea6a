"""``torch.sparse.FloatTensor`` and its siblings, with which linear_operator interpolates."""

from __future__ import annotations

from typing import Any

from ..._core import dtypes
from ..._core.layout import sparse_coo
from ..._ops.exports import sparse_coo_tensor, zeros
from ..._ops.storages.tensor_type import TensorType, define_tensor_type
from ..._tensor import Tensor

_DTYPES = "float32 float64 float16 bfloat16 uint8 int8 int16 int32 int64".split()


class SparseTensorType(TensorType):
    """Makes COO tensors of one dtype, from sizes or from ``indices, values`` and maybe a size."""

    layout = sparse_coo
    is_sparse = True

    def __call__(cls, *args: Any, device: Any = None) -> Tensor:
        if not args or not isinstance(args[0], Tensor):
            size = zeros(*args or (0,), device="meta").shape
            args = zeros(len(size), 0).long(), zeros(0), size
        where = cls._device_type if device is None else device
        if cls.is_cuda and device is None and args[1].is_cuda:
            where = args[1].device
        return sparse_coo_tensor(*args, dtype=cls.dtype, device=where)

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, Tensor) and instance.type() == cls._path()

    def __repr__(cls) -> str:
        return f"<class '{cls._path()}'>"

    def _path(cls) -> str:
        return f"torch.{'cuda.' * cls.is_cuda}sparse.{cls.__name__}"


def sparse_tensor_types(device_type: str) -> dict[str, TensorType]:
    """The classes for a device, by name."""
    dense = [define_tensor_type(getattr(dtypes, name), device_type) for name in _DTYPES]
    fields = "dtype", "is_cuda", "_device_type"
    return {
        cls.__name__: SparseTensorType(cls.__name__, (), {f: getattr(cls, f) for f in fields})
        for cls in dense
    }
