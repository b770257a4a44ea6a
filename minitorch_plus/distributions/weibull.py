"""The Weibull distribution."""

from __future__ import annotations

from typing import ClassVar

from .._ops.exports import ones_like
from .._tensor import Tensor
from . import constraints
from ._shapes import Number
from .exponential import Exponential
from .gumbel import EULER
from .transformed_distribution import TransformedDistribution
from .transforms._affine import AffineTransform
from .transforms._power import PowerTransform
from .utils import broadcast_all, lazy_property


class Weibull(TransformedDistribution):
    """Values that exceed ``x`` with probability ``exp(-(x / scale) ** concentration)``."""

    arg_constraints: ClassVar = {
        "scale": constraints.positive,
        "concentration": constraints.positive,
    }
    support = constraints.positive
    _batched = ("base_dist", "scale", "concentration")
    _pickled = ("concentration_reciprocal",)

    def __init__(
        self, scale: Number, concentration: Number, validate_args: bool | None = None
    ) -> None:
        self.scale, self.concentration = broadcast_all(scale, concentration)
        steps = [PowerTransform(self.concentration_reciprocal), AffineTransform(0, self.scale)]
        super().__init__(Exponential(ones_like(self.scale), validate_args), steps, validate_args)

    @lazy_property
    def concentration_reciprocal(self) -> Tensor:
        """One over ``concentration``."""
        return 1 / self.concentration

    @property
    def mean(self) -> Tensor:
        return self.scale * (1 + 1 / self.concentration).lgamma().exp()

    @property
    def mode(self) -> Tensor:
        return self.scale * (1 - 1 / self.concentration) ** (1 / self.concentration)

    @property
    def variance(self) -> Tensor:
        return self.scale**2 * (1 + 2 / self.concentration).lgamma().exp() - self.mean**2

    def entropy(self) -> Tensor:
        return EULER * (1 - 1 / self.concentration) + (self.scale / self.concentration).log() + 1
