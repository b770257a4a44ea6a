"""A multivariate normal with a covariance of low rank plus a diagonal."""

from __future__ import annotations

import math
from typing import ClassVar

from .. import linalg
from .._ops.exports import broadcast_shapes
from .._tensor import Tensor
from . import constraints
from ._matrices import identity_like, log_determinant, times_vectors, whitened_square
from ._shapes import Shape
from .distribution import Distribution
from .utils import lazy_property


class LowRankMultivariateNormal(Distribution):
    """Jointly normal vectors whose covariance is ``cov_factor @ cov_factor.T + diag(cov_diag)``.

    Sampling and scoring never form that matrix. By Woodbury's identity they need only the
    *capacitance* ``I + W.T @ inv(D) @ W``, which is as small as the rank.

    Args:
        loc: The mean, of shape ``(..., size)``.
        cov_factor: ``W``, of shape ``(..., size, rank)``.
        cov_diag: The diagonal of ``D``, of shape ``(..., size)``.
        validate_args: Whether parameters and values are checked.
    """

    arg_constraints: ClassVar = {
        "loc": constraints.real_vector,
        "cov_factor": constraints.independent(constraints.real, 2),
        "cov_diag": constraints.independent(constraints.positive, 1),
    }
    support = constraints.real_vector
    has_rsample = True
    _batched = ("loc", "cov_factor", "cov_diag")
    _unbatched = ("_unbroadcasted_cov_factor", "_unbroadcasted_cov_diag", "_capacitance_tril")

    def __init__(
        self, loc: Tensor, cov_factor: Tensor, cov_diag: Tensor, validate_args: bool | None = None
    ) -> None:
        event = loc.shape[-1:]
        misfit = ValueError(
            f"loc of shape {list(loc.shape)} doesn't fit cov_factor of shape "
            f"{list(cov_factor.shape)} and cov_diag of shape {list(cov_diag.shape)}"
        )
        if not event or cov_factor.shape[-2:-1] != event or cov_diag.shape[-1:] != event:
            raise misfit
        try:
            shape = broadcast_shapes(loc.shape, cov_factor.shape[:-1], cov_diag.shape)
        except RuntimeError:
            raise misfit from None
        self.loc, self.cov_diag = loc.expand(shape), cov_diag.expand(shape)
        self.cov_factor = cov_factor.expand(*shape, -1)
        self._unbroadcasted_cov_factor, self._unbroadcasted_cov_diag = cov_factor, cov_diag
        super().__init__(shape[:-1], event, validate_args)
        capacitance = self._projection() @ cov_factor + identity_like(cov_factor)
        self._capacitance_tril = linalg.cholesky(capacitance)

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        spread = (self._unbroadcasted_cov_factor**2).sum(-1) + self._unbroadcasted_cov_diag
        return spread.expand(self.loc.shape)

    @lazy_property
    def covariance_matrix(self) -> Tensor:
        """The covariance."""
        factor = self._unbroadcasted_cov_factor
        full = factor @ factor.mT + self._unbroadcasted_cov_diag.diag_embed()
        return full.expand(*self.loc.shape, -1)

    @lazy_property
    def scale_tril(self) -> Tensor:
        """The lower Cholesky factor of the covariance."""
        # With the diagonal divided out, no eigenvalue is below one.
        root = self._unbroadcasted_cov_diag.sqrt().unsqueeze(-1)
        scaled = self._unbroadcasted_cov_factor / root
        factor = root * linalg.cholesky(scaled @ scaled.mT + identity_like(scaled.mT))
        return factor.expand(*self.loc.shape, -1)

    @lazy_property
    def precision_matrix(self) -> Tensor:
        """The inverse of the covariance."""
        root = self._correction_root()
        full = self._unbroadcasted_cov_diag.reciprocal().diag_embed() - root.mT @ root
        return full.expand(*self.loc.shape, -1)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        shape, factor = self._extended_shape(sample_shape), self._unbroadcasted_cov_factor
        shared = times_vectors(factor, self.loc.new_empty(*shape[:-1], factor.shape[-1]).normal_())
        own = self._unbroadcasted_cov_diag.sqrt() * self.loc.new_empty(shape).normal_()
        return self.loc + shared + own

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        return -self._squared_length(value - self.loc) / 2 - self._log_area()

    def entropy(self) -> Tensor:
        return (self._log_area() + self.event_shape[0] / 2).expand(self.batch_shape)

    def _projection(self) -> Tensor:
        return self._unbroadcasted_cov_factor.mT / self._unbroadcasted_cov_diag.unsqueeze(-2)

    def _correction_root(self) -> Tensor:
        """``R``, where the precision is ``inv(D) - R.T @ R``."""
        return linalg.solve_triangular(self._capacitance_tril, self._projection(), upper=False)

    def _log_area(self) -> Tensor:
        diagonal = (2 * math.pi * self._unbroadcasted_cov_diag).log().sum(-1) / 2
        return log_determinant(self._capacitance_tril) + diagonal

    def _squared_length(self, offset: Tensor) -> Tensor:
        shared = whitened_square(self._capacitance_tril, times_vectors(self._projection(), offset))
        return (offset**2 / self._unbroadcasted_cov_diag).sum(-1) - shared

    def _precision_diagonal(self) -> Tensor:
        return 1 / self._unbroadcasted_cov_diag - (self._correction_root() ** 2).sum(-2)
