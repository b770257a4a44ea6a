"""Indices in order."""

from __future__ import annotations

from collections.abc import Iterator, Sized

from .sampler import Sampler


class SequentialSampler(Sampler[int]):
    """Yields 0, 1, 2 and so on, to the end of the dataset.

    Args:
        data_source: The dataset.

    Example:
        >>> list(torch.utils.data.SequentialSampler("abc"))
        [0, 1, 2]
    """

    def __init__(self, data_source: Sized) -> None:
        self.data_source = data_source

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self.data_source)))

    def __len__(self) -> int:
        return len(self.data_source)
