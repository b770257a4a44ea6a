"""Given indices, shuffled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._ops.exports import Generator, randperm
from ._draws import elements
from .sampler import Sampler


class SubsetRandomSampler(Sampler[int]):
    """Yields each of the given indices once, in a new random order on each pass.

    Args:
        indices: What to yield.
        generator: The source of the shuffle.

    Example:
        >>> sorted(torch.utils.data.SubsetRandomSampler([9, 4, 6]))
        [4, 6, 9]
    """

    def __init__(self, indices: Sequence[int], generator: Generator | None = None) -> None:
        self.indices = indices
        self.generator = generator

    def __iter__(self) -> Iterator[int]:
        order = randperm(len(self.indices), generator=self.generator, device="cpu")
        for position in elements(order):
            yield self.indices[position]

    def __len__(self) -> int:
        return len(self.indices)
