"""Exponential families."""

from __future__ import annotations

from collections.abc import Sequence

from .._tensor import Tensor
from ..autograd import enable_grad, grad
from ._shapes import Number, sum_last
from .distribution import Distribution


class ExponentialFamily(Distribution):
    r"""Densities of the form :math:`\exp(\theta \cdot t(x) - F(\theta) + k(x))`.

    A subclass defines ``_natural_params`` (:math:`\theta`), ``_log_normalizer`` (:math:`F`) and
    ``_mean_carrier_measure`` (the mean of :math:`k`). Since the gradient of :math:`F` is the mean
    of :math:`t`, it then has an entropy, and a divergence from others of its class.
    """

    @property
    def _natural_params(self) -> tuple[Tensor, ...]:
        raise self._lacks("_natural_params")

    def _log_normalizer(self, *natural_params: Tensor) -> Tensor:
        raise self._lacks("_log_normalizer")

    @property
    def _mean_carrier_measure(self) -> Number:
        raise self._lacks("_mean_carrier_measure")

    def entropy(self) -> Tensor:
        carrier = self._mean_carrier_measure
        return self._tangent_at([0.0] * len(self._natural_params)) - carrier

    def _tangent_at(self, point: Sequence[Number]) -> Tensor:
        """The height at ``point`` of the plane that touches ``F`` at this one's parameters."""
        own = self._natural_params
        with enable_grad():
            # Copies, so that one tensor which serves as two parameters gets two gradients.
            free = [p.clone() if p.requires_grad else p.detach().requires_grad_() for p in own]
            height = self._log_normalizer(*free)
            slopes = grad(height.sum(), free, create_graph=True)
        if not any(p.requires_grad for p in own):
            height, slopes = height.detach(), tuple(slope.detach() for slope in slopes)
        for there, here, slope in zip(point, own, slopes, strict=True):
            height = height + sum_last((there - here) * slope, here.ndim - len(self.batch_shape))
        return height
