"""Random counts, with parameters for each element."""

from __future__ import annotations

from ..._core import Array
from ..._core.strides import broadcasts_to
from ..._dispatch import Tensor, public
from ..._kernels.reference import rejection_sampling
from ..precision import require_floating
from ..value_check import check_values
from .draw import draw
from .generator import Generator


def _check_rates(rates: Array) -> None:
    if not (rates >= 0).all():
        raise RuntimeError(f"invalid Poisson rate {rates.min().item()}: it must be non-negative")


@public
def poisson(input: Tensor, generator: Generator | None = None) -> Tensor:
    """For each rate in ``input``, a Poisson count of that mean, in the same dtype."""
    require_floating(input, "poisson")
    check_values(_check_rates, input)
    return draw(input.new_empty(input.shape), rejection_sampling.fill_poisson, generator, input)


@public
def binomial(count: Tensor, prob: Tensor, generator: Generator | None = None) -> Tensor:
    """The number of successes in ``count`` trials, each with chance ``prob``.

    Example:
        >>> torch.binomial(torch.tensor([5.0, 5.0]), torch.tensor([0.0, 1.0])).tolist()
        [0.0, 5.0]
    """
    if not (count.is_floating_point() and prob.is_floating_point()):
        raise ValueError(f"binomial needs floating point, not {count.dtype} and {prob.dtype}")
    if not broadcasts_to(prob.shape, count.shape):
        raise RuntimeError(f"binomial: prob {list(prob.shape)} can't expand to {list(count.shape)}")
    result = count.new_empty(count.shape)
    return draw(result, rejection_sampling.fill_binomial, generator, count, prob)
