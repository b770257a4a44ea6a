"""Fills a tensor from a continuous distribution."""

from __future__ import annotations

import math
from typing import Any

from ..._dispatch import Tensor, public
from ..._kernels.reference import sampling
from ..arguments import as_number
from ..precision import require_floating
from .draw import draw
from .generator import Generator

_LARGEST = {"float16": 65504.0, "bfloat16": 3.3895313892515355e38, "float32": 3.4028234663852886e38}


def as_real(value: Any, name: str) -> float:
    """A distribution's parameter as a Python float."""
    number = as_number(value, name)
    if isinstance(number, complex):
        raise TypeError(f"{name} must be a real number, not {number}")
    return float(number)


def _positive(value: Any, function: str, name: str) -> float:
    number = as_real(value, name)
    if not number > 0:
        raise RuntimeError(f"{function} expects {name} > 0.0, but found {name}={value}")
    return number


@public
def uniform_(
    input: Tensor,
    low: float = 0,
    high: float = 1,
    /,
    *,
    generator: Generator | None = None,
    **named: float,
) -> Tensor:
    """Fills the tensor with values that are uniform in ``[low, high)``, and returns it.

    Args:
        low: The least value.
        high: The bound, which is left out.
        **named: The two by keyword, as ``from`` and ``to``.

    Example:
        >>> x = torch.empty(100).uniform_(2, 3)
        >>> x.floor().unique()
        tensor([2.])
    """
    low, high = as_real(named.pop("from", low), "from"), as_real(named.pop("to", high), "to")
    if named:
        raise TypeError(f"uniform_() got an unexpected keyword argument '{min(named)}'")
    require_floating(input, "uniform_", complex_too=True)
    if not low <= high:
        raise RuntimeError(f"uniform_ expects a [from, to) range, but found from={low} > to={high}")
    largest = _LARGEST.get(input._dtype.to_real()._name, 1.7976931348623157e308)
    if max(-low, high, high - low) > largest:
        raise RuntimeError(f"uniform_: the range [{low}, {high}) is too wide for {input.dtype}")
    return draw(input, sampling.fill_uniform, generator, low, high)


@public
def normal_(
    input: Tensor, mean: float = 0, std: float = 1, *, generator: Generator | None = None
) -> Tensor:
    """Fills the tensor with normal values. A complex one's two parts share the variance.

    Args:
        mean: The centre of the distribution.
        std: Its standard deviation.

    Example:
        >>> x = torch.empty(100).normal_(5, 0.01)
        >>> x.round().unique()
        tensor([5.])
    """
    mean, std = as_real(mean, "mean"), as_real(std, "std")
    if not std >= 0:
        raise RuntimeError(f"normal expects std >= 0.0, but found std {std}")
    require_floating(input, "normal_", complex_too=True)
    parts = 2 if input._dtype.is_complex else 1
    in_blocks = input._spec.size * parts >= sampling.NORMAL_BLOCK and input.is_contiguous()
    fill = sampling.fill_normal_blocks if in_blocks else sampling.fill_normal_pairs
    return draw(input, fill, generator, mean, std / math.sqrt(parts))


@public
def log_normal_(
    input: Tensor, mean: float = 1, std: float = 2, *, generator: Generator | None = None
) -> Tensor:
    """Fills the tensor with values whose logarithm is normal, with this ``mean`` and ``std``."""
    parameters = as_real(mean, "mean"), _positive(std, "log_normal_", "std")
    require_floating(input, "log_normal_")
    return draw(input, sampling.fill_log_normal, generator, *parameters)


@public
def exponential_(input: Tensor, lambd: float = 1, *, generator: Generator | None = None) -> Tensor:
    r"""Fills the tensor from the density :math:`\lambda e^{-\lambda x}`."""
    rate = _positive(lambd, "exponential_", "lambda")
    require_floating(input, "exponential_")
    return draw(input, sampling.fill_exponential, generator, rate)


@public
def cauchy_(
    input: Tensor, median: float = 0, sigma: float = 1, *, generator: Generator | None = None
) -> Tensor:
    """Fills the tensor with Cauchy values, half of which lie within ``sigma`` of ``median``."""
    parameters = as_real(median, "median"), _positive(sigma, "cauchy_", "sigma")
    require_floating(input, "cauchy_")
    return draw(input, sampling.fill_cauchy, generator, *parameters)
