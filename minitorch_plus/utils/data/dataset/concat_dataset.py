"""Datasets end to end."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from .dataset import Dataset, Sample_co, length
from .iterable_dataset import IterableDataset


class ConcatDataset(Dataset[Sample_co]):
    """The samples of the first dataset, then those of the second, and so on.

    Args:
        datasets: One or more, each with a length. For streams, see ``ChainDataset``.

    Example:
        >>> torch.utils.data.ConcatDataset(["ab", "cde"])[3]
        'd'
    """

    def __init__(self, datasets: Iterable[Dataset[Sample_co]]) -> None:
        self.datasets = list(datasets)
        if not self.datasets:
            raise AssertionError("datasets should not be an empty iterable")
        for dataset in self.datasets:
            if isinstance(dataset, IterableDataset):
                raise AssertionError(
                    f"ConcatDataset does not support IterableDataset ({type(dataset).__name__}); "
                    "use ChainDataset"
                )
        self.cumulative_sizes = self.cumsum(self.datasets)

    @staticmethod
    def cumsum(sequence: Iterable[object]) -> list[int]:
        """The running total of the datasets' lengths."""
        return list(accumulate(map(length, sequence)))

    def __getitem__(self, idx: int) -> Sample_co:
        if not -len(self) <= idx < len(self):
            error = ValueError if idx < 0 else IndexError
            raise error(f"index {idx} is out of range for a dataset of {len(self)} samples")
        if idx < 0:
            idx = idx + len(self)
        part = bisect_right(self.cumulative_sizes, idx)
        return self.datasets[part][idx - self.cumulative_sizes[part - 1] if part else idx]

    def __len__(self) -> int:
        return self.cumulative_sizes[-1]
