"""A dataset of tensors in memory."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from .dataset import Dataset


class TensorDataset(Dataset[tuple[Tensor, ...]]):
    """Sample ``i`` is the tuple of row ``i`` of each tensor.

    Args:
        *tensors: They have the same size in their first dimension.

    Example:
        >>> torch.utils.data.TensorDataset(torch.eye(2), torch.tensor([7, 8]))[1]
        (tensor([0., 1.]), tensor(8))
    """

    def __init__(self, *tensors: Tensor) -> None:
        for tensor in tensors:
            if not hasattr(tensor, "size") or not callable(tensor.size):
                raise TypeError(f"TensorDataset takes tensors, not {type(tensor).__name__}")
        sizes = [tensor.size(0) for tensor in tensors]
        if len(set(sizes)) > 1:
            raise AssertionError(f"Size mismatch between tensors, which have {sizes} rows")
        self.tensors = tensors

    def __getitem__(self, index: Any) -> tuple[Tensor, ...]:
        return tuple([tensor[index] for tensor in self.tensors])

    def __len__(self) -> int:
        return len(self.tensors[0])
