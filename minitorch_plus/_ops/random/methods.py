"""The methods of ``Tensor`` that draw random numbers."""

from ..._dispatch import Methods
from . import continuous, discrete, multinomial as _multinomial


class RandomMethods(Methods):
    __slots__ = ()

    bernoulli = discrete.bernoulli
    bernoulli_ = discrete.bernoulli_
    cauchy_ = continuous.cauchy_
    exponential_ = continuous.exponential_
    geometric_ = discrete.geometric_
    log_normal_ = continuous.log_normal_
    multinomial = _multinomial.multinomial
    normal_ = continuous.normal_
    random_ = discrete.random_
    uniform_ = continuous.uniform_
