"""Makes batches, in whichever process it is asked to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from ..dataset import IterableDataset
from ..dataset.dataset import samples_at
from .collate import default_collate
from .tensor_rows import holds_plain_rows, take_rows


class Fetcher:
    """One pass over a dataset. Calling it with what the sampler gave returns that batch.

    A stream ignores the indices, takes as many samples, and raises ``StopIteration`` at its end.
    """

    def __init__(
        self, dataset: Any, collate_fn: Callable[[Any], Any], batched: bool, drop_last: bool
    ) -> None:
        self.dataset = dataset
        self.collate_fn = collate_fn
        self.batched = batched
        self.drop_last = drop_last
        self.stream: Iterator[Any] | None = None
        if isinstance(dataset, IterableDataset):
            self.stream = iter(dataset)
        self.by_rows = batched and collate_fn is default_collate and holds_plain_rows(dataset)

    def __call__(self, indices: Any) -> Any:
        if self.stream is not None:
            return self.collate_fn(self._next_samples(self.stream, indices))
        if self.by_rows and (batch := take_rows(self.dataset, indices)) is not None:
            return batch
        try:
            samples = samples_at(self.dataset, indices) if self.batched else self.dataset[indices]
            return self.collate_fn(samples)
        except StopIteration as error:  # it would end the epoch early, without a word
            raise RuntimeError(f"StopIteration was raised while loading {indices!r}") from error

    def _next_samples(self, stream: Iterator[Any], indices: Any) -> Any:
        if not self.batched:
            return next(stream)
        samples = list(islice(stream, len(indices)))
        if len(samples) < len(indices):
            self.stream = iter(())  # some streams start again once they have ended
            if self.drop_last or not samples:
                raise StopIteration
        return samples
