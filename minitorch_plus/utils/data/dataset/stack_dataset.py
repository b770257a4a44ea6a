"""Datasets side by side."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from .dataset import Dataset, length, samples_at


class StackDataset(Dataset[Any]):
    """Sample ``i`` holds sample ``i`` of each of several datasets of one length.

    Args:
        *args: Datasets, whose samples form a tuple.
        **kwargs: Or named datasets, whose samples form a dict.

    Example:
        >>> torch.utils.data.StackDataset(letter="ab", code=[97, 98])[1]
        {'letter': 'b', 'code': 98}
    """

    def __init__(self, *args: Dataset[Any], **kwargs: Dataset[Any]) -> None:
        if bool(args) == bool(kwargs):
            raise ValueError(
                "StackDataset takes at least one dataset, either by position or by name, "
                f"but got {len(args)} by position and {len(kwargs)} by name"
            )
        self.datasets = args or kwargs
        sizes = [length(dataset) for dataset in self._parts()]
        if len(set(sizes)) > 1:
            raise ValueError(f"Size mismatch between datasets, which have {sizes} samples")
        self._length = sizes[0]

    def _parts(self) -> Iterable[Dataset[Any]]:
        return self.datasets.values() if isinstance(self.datasets, dict) else self.datasets

    def _joined(self, parts: Iterable[Any]) -> Any:
        if isinstance(self.datasets, dict):
            return dict(zip(self.datasets, parts, strict=True))
        return tuple(parts)

    def __getitem__(self, index: Any) -> Any:
        return self._joined([dataset[index] for dataset in self._parts()])

    def __getitems__(self, indices: Sequence[Any]) -> list[Any]:
        if type(self).__getitem__ is not StackDataset.__getitem__:
            return [self[index] for index in indices]
        columns = [samples_at(dataset, indices) for dataset in self._parts()]
        if any(len(column) != len(indices) for column in columns):
            raise ValueError(
                f"Nested dataset's output size mismatch: asked each for {len(indices)} samples, "
                f"and got {[len(column) for column in columns]}"
            )
        return [self._joined(row) for row in zip(*columns, strict=True)]

    def __len__(self) -> int:
        return self._length
