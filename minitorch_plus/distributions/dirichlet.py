"""The Dirichlet distribution."""

from __future__ import annotations

from typing import ClassVar

from .._ops.exports import _sample_dirichlet, where, xlogy
from .._tensor import Tensor
from ..nn import functional as F
from . import constraints
from ._shapes import Shape
from .exp_family import ExponentialFamily


class Dirichlet(ExponentialFamily):
    """Vectors of probabilities, with density proportional to ``prod(x ** (concentration - 1))``."""

    arg_constraints: ClassVar = {"concentration": constraints.independent(constraints.positive, 1)}
    support = constraints.simplex
    has_rsample = True
    _batched = ("concentration",)

    def __init__(self, concentration: Tensor, validate_args: bool | None = None) -> None:
        if concentration.ndim < 1:
            raise ValueError("`concentration` parameter must be at least one-dimensional.")
        self.concentration = concentration
        super().__init__(concentration.shape[:-1], concentration.shape[-1:], validate_args)

    @property
    def mean(self) -> Tensor:
        return self.concentration / self.concentration.sum(-1, True)

    @property
    def mode(self) -> Tensor:
        a = self.concentration
        excess = (a - 1).clamp(min=0)
        inner = excess / excess.sum(-1, True)
        corner = F.one_hot(inner.argmax(-1), a.shape[-1]).to(a.dtype)
        return where((a < 1).all(-1, True), corner, inner)

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.mean) / (self.concentration.sum(-1, True) + 1)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return _sample_dirichlet(self.concentration.expand(self._extended_shape(sample_shape)))

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        return xlogy(self.concentration - 1, value).sum(-1) - self._log_area()

    def entropy(self) -> Tensor:
        return self._log_area() - ((self.concentration - 1) * self._mean_log()).sum(-1)

    def _log_area(self) -> Tensor:
        return Dirichlet._log_normalizer(self, self.concentration)

    def _mean_log(self) -> Tensor:
        return self.concentration.digamma() - self.concentration.sum(-1, True).digamma()

    @property
    def _natural_params(self) -> tuple[Tensor, ...]:
        return (self.concentration,)

    def _log_normalizer(self, *natural_params: Tensor) -> Tensor:
        (a,) = natural_params
        return a.lgamma().sum(-1) - a.sum(-1).lgamma()
