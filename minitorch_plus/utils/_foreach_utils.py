"""What optimizers from other libraries use to batch their calls to ``_foreach_*``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from .._core.device import device as Device
from .._core.dtype import dtype
from .._tensor import Tensor

TensorListList: TypeAlias = list[list[Tensor | None]]
Indices: TypeAlias = list[int]


def _group_tensors_by_device_and_dtype(
    tensorlistlist: Sequence[Sequence[Any]], with_indices: bool = False
) -> dict[tuple[Device, dtype], tuple[TensorListList, Indices]]:
    """Splits parallel lists by the device and dtype of the first one's tensors."""
    lengths = [len(tensors) for tensors in tensorlistlist]
    if not lengths or not lengths[0] or not set(lengths) <= {0, lengths[0]}:
        raise RuntimeError(f"expected lists as long as the first, or empty; got lengths {lengths}")
    groups: dict[tuple[Device, dtype], tuple[TensorListList, Indices]] = {}
    for index, first in enumerate(tensorlistlist[0]):
        lists, indices = groups.setdefault((first.device, first.dtype), ([[] for _ in lengths], []))
        for group, tensors in zip(lists, tensorlistlist, strict=True):
            group.extend(tensors[index : index + 1])
        if with_indices:
            indices.append(index)
    return groups


def _device_has_foreach_support(device: Device) -> bool:
    return device.type in ("cpu", "cuda")


def _has_foreach_support(tensors: Sequence[Tensor | None], device: Device) -> bool:
    return _device_has_foreach_support(device)
