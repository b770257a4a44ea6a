"""Divergences between families.

Each is the mean of ``-log q`` under ``p``, less the entropy of ``p``. So a formula belongs to the
family of ``q``, and asks ``p`` only for the means of the few functions that make up ``log q``.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from typing import Any

from ..._ops.exports import as_tensor, broadcast_shapes, where, xlogy
from ..._tensor import Tensor
from .._shapes import Number
from ..bernoulli import Bernoulli
from ..beta import Beta
from ..binomial import Binomial
from ..continuous_bernoulli import ContinuousBernoulli
from ..distribution import Distribution
from ..exponential import Exponential
from ..gamma import Gamma
from ..gumbel import Gumbel
from ..laplace import Laplace
from ..normal import Normal
from ..pareto import Pareto
from ..poisson import Poisson
from ..uniform import Uniform
from ._registry import register_kl

_UNIT = Beta, ContinuousBernoulli
_UNBOUNDED_ABOVE = Exponential, Gamma, Pareto
_WHOLE_LINE = Gumbel, Laplace, Normal


def _against(family: type, *others: type) -> Callable[[Callable[[Any, Any], Tensor]], None]:
    """Decorates the mean of ``-log q``, for a ``q`` of this family and a ``p`` of the others."""

    def register(surprise: Callable[[Any, Any], Tensor]) -> None:
        def formula(p: Distribution, q: Distribution) -> Tensor:
            mean = surprise(p, q)
            return where(mean.isposinf(), math.inf, mean - p.entropy())

        for other in others:
            register_kl(other, family)(formula)

    return register


def _bounds(p: Distribution) -> tuple[Number, Number]:
    return p.support.lower_bound, getattr(p.support, "upper_bound", math.inf)


def _within(p: Distribution, q: Distribution, surprise: Tensor) -> Tensor:
    """It is infinite where ``p`` reaches values that ``q`` rules out."""
    (low, high), (floor, ceiling) = _bounds(p), _bounds(q)
    outside = as_tensor((low < floor) | (high > ceiling), device=surprise.device)
    return where(outside, math.inf, surprise)


def _mean_log(p: Distribution) -> Tensor:
    if isinstance(p, Beta):
        return p._dirichlet._mean_log()[..., 0]
    if isinstance(p, Pareto):
        return p.scale.log() + 1 / p.alpha
    assert isinstance(p, Uniform)
    return _mean_log_between(p.low, p.high)


def _mean_log_between(low: Tensor, high: Tensor) -> Tensor:
    return (xlogy(high, high) - xlogy(low, low)) / (high - low) - 1


def _mean_decay(p: Distribution, q: Gumbel) -> Tensor:
    """The mean of ``exp((q.loc - x) / q.scale)``."""
    if isinstance(p, Normal):
        return ((q.loc - p.loc) / q.scale + (p.scale / q.scale) ** 2 / 2).exp()
    if isinstance(p, Uniform):
        first, last = (((q.loc - end) / q.scale).exp() for end in (p.low, p.high))
        return (first - last) * q.scale / (p.high - p.low)
    assert isinstance(p, Gamma | Exponential)
    power = p.concentration if isinstance(p, Gamma) else 1
    return (q.loc / q.scale - power * (1 / (p.rate * q.scale)).log1p()).exp()


@_against(Normal, *_UNIT, *_UNBOUNDED_ABOVE, Gumbel, Laplace, Uniform)
def _normal(p: Distribution, q: Normal) -> Tensor:
    return q.entropy() + ((p.variance + (p.mean - q.loc) ** 2) / q.variance - 1) / 2


@_against(Laplace, Normal)
def _laplace(p: Normal, q: Laplace) -> Tensor:
    z = (p.loc - q.loc) / p.scale / math.sqrt(2)
    distance = p.scale * math.sqrt(2) * ((-(z**2)).exp() / math.sqrt(math.pi) + z * z.erf())
    return (2 * q.scale).log() + distance / q.scale


@_against(Gumbel, Exponential, Gamma, Normal, Uniform)
def _gumbel(p: Distribution, q: Gumbel) -> Tensor:
    return q.scale.log() + (p.mean - q.loc) / q.scale + _mean_decay(p, q)


@_against(Exponential, *_UNIT, Pareto, Uniform)
def _exponential(p: Distribution, q: Exponential) -> Tensor:
    return _within(p, q, q.rate * p.mean - q.rate.log())


@_against(Gamma, Beta, Pareto, Uniform)
def _gamma(p: Distribution, q: Gamma) -> Tensor:
    a, rate = q.concentration, q.rate
    return _within(p, q, a.lgamma() - a * rate.log() + (1 - a) * _mean_log(p) + rate * p.mean)


@_against(Pareto, Uniform)
def _pareto(p: Uniform, q: Pareto) -> Tensor:
    return _within(p, q, (q.alpha + 1) * _mean_log(p) - q.alpha.log() - q.alpha * q.scale.log())


@_against(Beta, Uniform)
def _beta(p: Uniform, q: Beta) -> Tensor:
    ones = (q.concentration1 - 1) * _mean_log(p)
    zeros = (q.concentration0 - 1) * _mean_log_between(1 - p.high, 1 - p.low)
    return _within(p, q, q._dirichlet._log_area() - ones - zeros)


@_against(ContinuousBernoulli, Beta, Uniform)
def _continuous_bernoulli(p: Distribution, q: ContinuousBernoulli) -> Tensor:
    return _within(p, q, -q._log_density(p.mean))


@_against(Uniform, *_UNIT, Uniform)
def _uniform(p: Distribution, q: Uniform) -> Tensor:
    return _within(p, q, q.entropy())


@_against(Poisson, Bernoulli)
def _poisson(p: Bernoulli, q: Poisson) -> Tensor:
    return q.rate - xlogy(p.probs, q.rate)


def _infinite(p: Distribution, q: Distribution) -> Tensor:
    return p.mean.new_full(broadcast_shapes(p.batch_shape, q.batch_shape), math.inf)


# Whatever its parameters, each of the first reaches values that each of the second rules out.
for _wide, _narrow in [
    (_WHOLE_LINE, (*_UNBOUNDED_ABOVE, *_UNIT, Uniform)),
    (_UNBOUNDED_ABOVE, (*_UNIT, Uniform)),
    ((*_UNIT, Exponential, Gamma), (Pareto,)),
    ((Poisson,), (Bernoulli, Binomial)),
]:
    for _pair in itertools.product(_wide, _narrow):
        register_kl(*_pair)(_infinite)
