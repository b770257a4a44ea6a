"""Streams end to end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from .dataset import Dataset, length
from .iterable_dataset import IterableDataset


class ChainDataset(IterableDataset[Any]):
    """Runs through each stream in turn, starting it only when its turn comes.

    Args:
        datasets: Instances of ``IterableDataset``.

    Example:
        >>> class Pair(torch.utils.data.IterableDataset):
        ...     def __iter__(self):
        ...         yield from (1, 2)
        >>> [*iter(torch.utils.data.ChainDataset([Pair(), Pair()]))]
        [1, 2, 1, 2]
    """

    def __init__(self, datasets: Iterable[Dataset[Any]]) -> None:
        self.datasets = datasets

    def _streams(self) -> Iterator[IterableDataset[Any]]:
        for dataset in self.datasets:
            if not isinstance(dataset, IterableDataset):
                raise AssertionError(
                    f"ChainDataset only supports IterableDataset, not {type(dataset).__name__}"
                )
            yield dataset

    def __iter__(self) -> Iterator[Any]:
        for stream in self._streams():
            yield from stream

    def __len__(self) -> int:
        if isinstance(self.datasets, Iterator):  # counting would use it up, and list() counts
            raise TypeError("a ChainDataset over an iterator of datasets has no len()")
        return sum(map(length, self._streams()))
