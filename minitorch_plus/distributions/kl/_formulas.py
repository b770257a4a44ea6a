"""Divergences in closed form."""

from __future__ import annotations

import math

from ... import linalg
from ..._ops.exports import ones_like, where, xlogy
from ..._tensor import Tensor
from ...nn import functional as F
from .._by_chance import ByChance
from .._shapes import sum_last
from ..bernoulli import Bernoulli
from ..beta import Beta
from ..binomial import Binomial
from ..categorical import Categorical
from ..cauchy import Cauchy
from ..dirichlet import Dirichlet
from ..distribution import Distribution
from ..exponential import Exponential
from ..gamma import Gamma
from ..geometric import Geometric
from ..gumbel import EULER, Gumbel
from ..independent import Independent
from ..laplace import Laplace
from ..multivariate_normal import MultivariateNormal
from ..normal import Normal
from ..one_hot_categorical import OneHotCategorical
from ..pareto import Pareto
from ..poisson import Poisson
from ..transformed_distribution import TransformedDistribution
from ..uniform import Uniform
from ._registry import kl_divergence, register_kl


@register_kl(Normal, Normal)
def _normals(p: Normal, q: Normal) -> Tensor:
    ratio = (p.scale / q.scale) ** 2
    return (ratio + ((p.loc - q.loc) / q.scale) ** 2 - 1 - ratio.log()) / 2


def _against_normal(p: Distribution, q: Normal) -> Tensor:
    spread = (p.variance + (p.mean - q.loc) ** 2) / q.variance
    return q.entropy() + (spread - 1) / 2 - p.entropy()


for _family in Beta, Exponential, Gamma, Gumbel, Laplace, Uniform:
    register_kl(_family, Normal)(_against_normal)


@register_kl(MultivariateNormal, MultivariateNormal)
def _multivariate_normals(p: MultivariateNormal, q: MultivariateNormal) -> Tensor:
    if p.event_shape != q.event_shape:
        raise ValueError(f"the event shapes differ: {p.event_shape} and {q.event_shape}")
    ratio = linalg.solve_triangular(
        q._unbroadcasted_scale_tril, p._unbroadcasted_scale_tril, upper=False
    )
    spread = (ratio**2).sum((-2, -1)) + q._squared_distance(p.loc)
    return q._log_area() + spread / 2 - p.entropy()


def _weighted(p: Tensor, q: Tensor, log_ratio: Tensor) -> Tensor:
    """``p * log_ratio``, but zero where ``p`` is, and else infinite where ``q`` is zero."""
    return where(p == 0, 0, where(q == 0, math.inf, p * log_ratio.masked_fill(p == 0, 0)))


@register_kl(Categorical, Categorical)
@register_kl(OneHotCategorical, OneHotCategorical)
def _categoricals(p: Categorical, q: Categorical) -> Tensor:
    return _weighted(p.probs, q.probs, p.logits - q.logits).sum(-1)


@register_kl(Bernoulli, Bernoulli)
def _trials(p: ByChance, q: ByChance) -> Tensor:
    ones = _weighted(p.probs, q.probs, F.logsigmoid(p.logits) - F.logsigmoid(q.logits))
    return ones + _weighted(
        1 - p.probs, 1 - q.probs, F.logsigmoid(-p.logits) - F.logsigmoid(-q.logits)
    )


@register_kl(Binomial, Binomial)
def _binomials(p: Binomial, q: Binomial) -> Tensor:
    if (p.total_count < q.total_count).any():
        raise NotImplementedError("KL between Binomials needs p.total_count >= q.total_count")
    return where(p.total_count > q.total_count, math.inf, p.total_count * _trials(p, q))


@register_kl(Geometric, Geometric)
def _geometrics(p: Geometric, q: Geometric) -> Tensor:
    return _trials(p, q) / p.probs


@register_kl(Poisson, Poisson)
def _poissons(p: Poisson, q: Poisson) -> Tensor:
    return xlogy(p.rate, p.rate) - xlogy(p.rate, q.rate) - p.rate + q.rate


@register_kl(Dirichlet, Dirichlet)
def _dirichlets(p: Dirichlet, q: Dirichlet) -> Tensor:
    tilt = ((p.concentration - q.concentration) * p._mean_log()).sum(-1)
    return tilt + q._log_area() - p._log_area()


@register_kl(Beta, Beta)
def _betas(p: Beta, q: Beta) -> Tensor:
    return _dirichlets(p._dirichlet, q._dirichlet)


@register_kl(Gamma, Gamma)
@register_kl(Gamma, Exponential)
@register_kl(Exponential, Gamma)
@register_kl(Exponential, Exponential)
def _gammas(p: Gamma | Exponential, q: Gamma | Exponential) -> Tensor:
    a, b = (d.concentration if isinstance(d, Gamma) else ones_like(d.rate) for d in (p, q))
    ratio = q.rate / p.rate
    return (a - b) * a.digamma() + b.lgamma() - a.lgamma() + a * (ratio - 1) - b * ratio.log()


@register_kl(Laplace, Laplace)
def _laplaces(p: Laplace, q: Laplace) -> Tensor:
    gap, ratio = (p.loc - q.loc).abs(), p.scale / q.scale
    return gap / q.scale + ratio * (-gap / p.scale).exp() - ratio.log() - 1


@register_kl(Normal, Laplace)
def _normal_against_laplace(p: Normal, q: Laplace) -> Tensor:
    z = (p.loc - q.loc) / p.scale / math.sqrt(2)
    distance = p.scale * math.sqrt(2) * ((-(z**2)).exp() / math.sqrt(math.pi) + z * z.erf())
    return (2 * q.scale).log() + distance / q.scale - p.entropy()


@register_kl(Cauchy, Cauchy)
def _cauchys(p: Cauchy, q: Cauchy) -> Tensor:
    return (((p.scale + q.scale) ** 2 + (p.loc - q.loc) ** 2) / (4 * p.scale * q.scale)).log()


@register_kl(Gumbel, Gumbel)
def _gumbels(p: Gumbel, q: Gumbel) -> Tensor:
    ratio, shift = p.scale / q.scale, (p.loc - q.loc) / q.scale
    return shift + EULER * (ratio - 1) + ((1 + ratio).lgamma() - shift).exp() - ratio.log() - 1


@register_kl(Uniform, Uniform)
@register_kl(Beta, Uniform)
def _against_uniform(p: Uniform | Beta, q: Uniform) -> Tensor:
    low, high = (p.low, p.high) if isinstance(p, Uniform) else (0, 1)
    outside = (q.low > low) | (q.high < high)
    return where(outside, math.inf, q.entropy() - p.entropy())


@register_kl(Pareto, Pareto)
def _paretos(p: Pareto, q: Pareto) -> Tensor:
    inside = kl_divergence(p.base_dist, q.base_dist) + q.alpha * (p.scale / q.scale).log()
    return where(p.scale < q.scale, math.inf, inside)


@register_kl(Independent, Independent)
def _independents(p: Independent, q: Independent) -> Tensor:
    if p.reinterpreted_batch_ndims != q.reinterpreted_batch_ndims:
        raise NotImplementedError(f"KL needs equal event dimensions, not {p} and {q}")
    return sum_last(kl_divergence(p.base_dist, q.base_dist), p.reinterpreted_batch_ndims)


@register_kl(TransformedDistribution, TransformedDistribution)
def _transformed(p: TransformedDistribution, q: TransformedDistribution) -> Tensor:
    if p.transforms != q.transforms or p.event_shape != q.event_shape:
        raise NotImplementedError(f"KL needs equal transforms and events, not {p} and {q}")
    return kl_divergence(p.base_dist, q.base_dist)
