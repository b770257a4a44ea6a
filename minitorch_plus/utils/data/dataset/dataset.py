"""The base of every dataset."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

Sample_co = TypeVar("Sample_co", covariant=True)


class Dataset(Generic[Sample_co]):
    """Maps an index to a sample. A subclass defines ``__getitem__``, and usually ``__len__``.

    If it also has ``__getitems__(indices)``, which returns a list of samples, a loader calls that
    once for each batch. ``a + b`` is a ``ConcatDataset``.

    Example:
        >>> class Squares(torch.utils.data.Dataset):
        ...     def __len__(self):
        ...         return 4
        ...
        ...     def __getitem__(self, index):
        ...         return index**2
        >>> list(torch.utils.data.DataLoader(Squares(), batch_size=2))
        [tensor([0, 1]), tensor([4, 9])]
    """

    def __getitem__(self, index: Any) -> Sample_co:
        raise NotImplementedError(f"{type(self).__name__} does not define __getitem__")

    def __add__(self, other: Dataset[Sample_co]) -> Dataset[Sample_co]:
        from .concat_dataset import ConcatDataset

        return ConcatDataset([self, other])


def samples_at(dataset: Any, indices: Iterable[Any]) -> Any:
    """The samples at several indices, in one call if the dataset offers that."""
    several = getattr(dataset, "__getitems__", None)
    return several(indices) if several else [dataset[index] for index in indices]


def length(dataset: Any) -> int:
    """``len``, for a dataset whose type doesn't promise one."""
    return len(dataset)
