"""Splits a dataset at random."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from itertools import accumulate

from ...._ops.exports import Generator, default_generator, randperm
from .dataset import Dataset, Sample_co, length
from .subset import Subset


def random_split(
    dataset: Dataset[Sample_co],
    lengths: Sequence[int | float],
    generator: Generator | None = default_generator,
) -> list[Subset[Sample_co]]:
    """Deals the samples into disjoint subsets.

    Args:
        dataset: What to split.
        lengths: Counts that sum to its length, or fractions that sum to 1. Fractions are rounded
            down, and the samples left over go one each to the first subsets.
        generator: The source of the shuffle.

    Example:
        >>> [len(part) for part in torch.utils.data.random_split(range(10), [0.75, 0.25])]
        [8, 2]
    """
    total = length(dataset)
    counts = _counts(lengths, total) if math.isclose(sum(lengths), 1) else list(lengths)
    if sum(counts) != total or any(count < 0 or count != int(count) for count in counts):
        raise ValueError(
            f"Sum of input lengths does not equal the length of the input dataset: {list(lengths)} "
            f"must be counts that sum to {total}, or fractions that sum to 1"
        )
    order = randperm(total, generator=generator, device="cpu").tolist()
    return [
        Subset(dataset, order[int(end - count) : int(end)])
        for end, count in zip(accumulate(counts), counts, strict=True)
    ]


def _counts(fractions: Sequence[float], total: int) -> list[float]:
    if not all(0 <= fraction <= 1 for fraction in fractions):
        raise ValueError(f"each fraction must be between 0 and 1, but got {list(fractions)}")
    counts: list[float] = [math.floor(total * fraction) for fraction in fractions]
    for extra in range(int(total - sum(counts))):
        counts[extra % len(counts)] += 1
    if 0 in counts:
        warnings.warn(f"Length of split at index {counts.index(0)} is 0", stacklevel=3)
    return counts
