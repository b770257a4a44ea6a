"""Part of a dataset."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .dataset import Dataset, Sample_co, samples_at


class Subset(Dataset[Sample_co]):
    """Sample ``i`` is ``dataset[indices[i]]``.

    Args:
        dataset: The whole dataset.
        indices: The samples to keep, in order.

    Example:
        >>> list(torch.utils.data.Subset("abcd", [3, 0]))
        ['d', 'a']
    """

    def __init__(self, dataset: Dataset[Sample_co], indices: Sequence[int]) -> None:
        self.dataset = dataset
        self.indices = indices

    def __getitem__(self, idx: Any) -> Sample_co:
        if isinstance(idx, list):
            return self.dataset[[self.indices[index] for index in idx]]
        return self.dataset[self.indices[idx]]

    def __getitems__(self, indices: Sequence[int]) -> Any:
        if type(self).__getitem__ is not Subset.__getitem__:  # a subclass must not be bypassed
            return [self[index] for index in indices]
        return samples_at(self.dataset, [self.indices[index] for index in indices])

    def __len__(self) -> int:
        return len(self.indices)
