"""Shares a dataset out among the processes of a distributed job."""

from __future__ import annotations

import importlib
from collections.abc import Iterator, Sized
from typing import Any

from ..._ops.exports import Generator, arange, randperm
from .sampler import Sampler
from .sampler._draws import elements
from .sampler.batch_sampler import batch_count
from .sampler.sampler import Index_co

__all__ = ["DistributedSampler"]


class DistributedSampler(Sampler[Index_co]):
    """Yields one process's share of the indices. All shares have the same length.

    Call ``set_epoch`` before each pass, or every pass has the same order.

    Args:
        dataset: The same in every process.
        num_replicas: The number of processes; by default, the size of the process group.
        rank: Which of them this is; by default, its rank in the process group.
        shuffle: Whether to shuffle before sharing out.
        seed: Seeds the shuffle, and must be the same in every process.
        drop_last: Whether to even the shares by dropping samples, rather than by repeating some.

    Example:
        >>> list(torch.utils.data.DistributedSampler("abcde", 2, rank=1, shuffle=False))
        [1, 3, 0]
    """

    def __init__(
        self,
        dataset: Sized,
        num_replicas: int | None = None,
        rank: int | None = None,
        shuffle: bool = True,
        seed: int = 0,
        drop_last: bool = False,
    ) -> None:
        self.num_replicas: int = (
            _process_group().get_world_size() if num_replicas is None else num_replicas
        )
        self.rank: int = _process_group().get_rank() if rank is None else rank
        if not 0 <= self.rank < self.num_replicas:
            raise ValueError(
                f"Invalid rank {self.rank}, rank should be in the interval "
                f"[0, {self.num_replicas - 1}]"
            )
        self.dataset = dataset
        self.shuffle = shuffle
        self.seed = seed
        self.drop_last = drop_last
        self.epoch = 0
        self.num_samples = batch_count(len(dataset), self.num_replicas, drop_last)
        self.total_size = self.num_samples * self.num_replicas

    def set_epoch(self, epoch: int) -> None:
        """Chooses the shuffle of the next pass. Every process must give the same number."""
        self.epoch = epoch

    def __iter__(self) -> Iterator[Any]:
        size = len(self.dataset)
        if not self.total_size:
            return iter(())
        share = arange(self.rank, self.total_size, self.num_replicas, device="cpu") % size
        if self.shuffle:
            generator = Generator().manual_seed(self.seed + self.epoch)
            share = randperm(size, generator=generator, device="cpu")[share]
        return elements(share)

    def __len__(self) -> int:
        return self.num_samples


def _process_group() -> Any:
    try:
        return importlib.import_module("...distributed", __package__)
    except ImportError as error:
        raise RuntimeError(
            f"DistributedSampler needs num_replicas and rank, or a process group to ask: {error}"
        ) from None
