"""Indices with unequal chances."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._core.dtypes import float64
from ...._ops.exports import Generator, as_tensor
from ...._tensor import Tensor
from .._checks import check_flag, check_positive
from ._draws import elements
from .sampler import Sampler

_DRAWS_AT_ONCE = 1 << 20


class WeightedRandomSampler(Sampler[int]):
    """Yields index ``i`` with a chance proportional to ``weights[i]``.

    Args:
        weights: One for each sample. They need not sum to 1.
        num_samples: How many indices to yield.
        replacement: Whether an index may come more than once.
        generator: The source of the draws.

    Example:
        >>> list(torch.utils.data.WeightedRandomSampler([0, 0, 5], num_samples=2))
        [2, 2]
    """

    def __init__(
        self,
        weights: Sequence[float] | Tensor,
        num_samples: int,
        replacement: bool = True,
        generator: Generator | None = None,
    ) -> None:
        check_positive("num_samples", num_samples)
        check_flag("replacement", replacement)
        self.weights = as_tensor(weights, dtype=float64)
        if self.weights.dim() != 1:
            raise ValueError(
                f"weights should be a 1d sequence, not of shape {tuple(self.weights.shape)}"
            )
        self.num_samples = num_samples
        self.replacement = replacement
        self.generator = generator

    def __iter__(self) -> Iterator[int]:
        left = self.num_samples
        while left:
            # The last run is never a lone draw, which would use the generator differently.
            count = _DRAWS_AT_ONCE if self.replacement and left > _DRAWS_AT_ONCE + 1 else left
            drawn = self.weights.multinomial(count, self.replacement, generator=self.generator)
            yield from elements(drawn)
            left -= count

    def __len__(self) -> int:
        return self.num_samples
