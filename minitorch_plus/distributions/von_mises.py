"""The von Mises distribution."""

from __future__ import annotations

import math
from typing import ClassVar

from .. import special
from .._ops.exports import where
from .._tensor import Tensor
from ..autograd import no_grad
from . import constraints
from ._shapes import Number, Shape
from .distribution import Distribution
from .utils import broadcast_all


class VonMises(Distribution):
    """Angles, with a density proportional to ``exp(concentration * cos(x - loc))``.

    Its ``mean`` and ``variance`` are the circular ones.
    """

    arg_constraints: ClassVar = {"loc": constraints.real, "concentration": constraints.positive}
    support = constraints.real
    _batched = ("loc", "concentration")

    def __init__(
        self, loc: Number, concentration: Number, validate_args: bool | None = None
    ) -> None:
        self.loc, self.concentration = broadcast_all(loc, concentration)
        super().__init__(self.loc.shape, validate_args=validate_args)

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return 1 - special.i1e(self.concentration) / special.i0e(self.concentration)

    @no_grad()
    def sample(self, sample_shape: Shape = ()) -> Tensor:
        # Best and Fisher's rejection from a wrapped Cauchy, which single precision would stall.
        kappa, shape = self.concentration.double(), self._extended_shape(sample_shape)
        radius = (1 + (1 + 4 * kappa**2).sqrt()) / (2 * kappa)
        angle = kappa.new_zeros(shape)
        waiting = angle == 0
        while waiting.any():
            turn, test, side = kappa.new_empty(3, *shape).uniform_()
            z = (math.pi * turn).cos()
            cosine = (1 + radius * z) / (radius + z)
            gap = kappa * (radius - cosine)
            refused = (gap / test).log() + 1 < gap
            angle = where(refused, angle, (side - 0.5).sign() * cosine.acos())
            waiting &= refused
        return ((angle + math.pi + self.loc) % (2 * math.pi) - math.pi).to(self.loc.dtype)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        log_area = (2 * math.pi * special.i0e(self.concentration)).log()
        return self.concentration * ((value - self.loc).cos() - 1) - log_area
