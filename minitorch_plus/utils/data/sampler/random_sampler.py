"""Indices at random."""

from __future__ import annotations

from collections.abc import Iterator, Sized
from itertools import chain

from ...._ops.exports import Generator, randint, randperm
from .._checks import check_flag, check_positive
from ._draws import draw_seed, elements
from .sampler import Sampler

_DRAWS_AT_ONCE = 32  # as PyTorch, so that a shared generator is left in the same state


class RandomSampler(Sampler[int]):
    """Yields the indices in a new random order on each pass. It draws only as far as it is read.

    Args:
        data_source: The dataset.
        replacement: Whether each index is drawn independently. If not, none repeats until all
            have been drawn.
        num_samples: How many to yield; by default, the length of the dataset.
        generator: By default, each pass seeds one of its own from the global generator.

    Example:
        >>> sorted(torch.utils.data.RandomSampler("abc", num_samples=6))
        [0, 0, 1, 1, 2, 2]
    """

    def __init__(
        self,
        data_source: Sized,
        replacement: bool = False,
        num_samples: int | None = None,
        generator: Generator | None = None,
    ) -> None:
        self.data_source = data_source
        self.replacement = replacement
        self._num_samples = num_samples
        self.generator = generator
        check_flag("replacement", replacement, TypeError)
        check_positive("num_samples", self.num_samples)

    @property
    def num_samples(self) -> int:
        """How many indices a pass yields."""
        return len(self.data_source) if self._num_samples is None else self._num_samples

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self._runs())

    def _runs(self) -> Iterator[Iterator[int]]:
        size, generator = len(self.data_source), self.generator
        if not size:
            raise ValueError(f"can't draw {self.num_samples} samples from an empty dataset")
        if generator is None:
            generator = Generator().manual_seed(draw_seed())
        whole, rest = divmod(self.num_samples, _DRAWS_AT_ONCE if self.replacement else size)
        for run in range(whole + 1):
            if self.replacement:
                count = _DRAWS_AT_ONCE if run < whole else rest
                yield iter(randint(size, (count,), generator=generator, device="cpu").tolist())
            # An unused last shuffle still advances the caller's generator, as in PyTorch.
            elif run < whole or rest or self.generator is not None:
                order = randperm(size, generator=generator, device="cpu")
                yield elements(order if run < whole else order[:rest])

    def __len__(self) -> int:
        return self.num_samples
