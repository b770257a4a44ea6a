"""The base of datasets that are streams."""

from __future__ import annotations

from collections.abc import Iterable

from .dataset import Dataset, Sample_co


class IterableDataset(Dataset[Sample_co], Iterable[Sample_co]):
    """A stream of samples. A subclass defines ``__iter__``. ``a + b`` is a ``ChainDataset``.

    Each worker of a loader runs the whole stream, unless ``__iter__`` asks ``get_worker_info``
    which share is its own.

    Example:
        >>> class Countdown(torch.utils.data.IterableDataset):
        ...     def __iter__(self):
        ...         yield from (3, 2, 1)
        >>> list(torch.utils.data.DataLoader(Countdown(), batch_size=2))
        [tensor([3, 2]), tensor([1])]
    """

    def __add__(self, other: Dataset[Sample_co]) -> Dataset[Sample_co]:
        from .chain_dataset import ChainDataset

        return ChainDataset([self, other])
