"""The multivariate normal distribution."""

from __future__ import annotations

import math
from types import MappingProxyType

from .. import linalg
from .._ops.exports import broadcast_shapes, eye
from .._tensor import Tensor
from . import constraints
from ._shapes import Shape
from .distribution import Distribution
from .utils import lazy_property


class MultivariateNormal(Distribution):
    """Jointly normal vectors with mean ``loc``. Give exactly one of the three matrices.

    Args:
        loc: The mean.
        covariance_matrix: The covariance.
        precision_matrix: Its inverse.
        scale_tril: Its lower Cholesky factor, which is the cheapest to use.
        validate_args: Whether parameters and values are checked.
    """

    arg_constraints = MappingProxyType(
        {
            "loc": constraints.real_vector,
            "covariance_matrix": constraints.positive_definite,
            "precision_matrix": constraints.positive_definite,
            "scale_tril": constraints.lower_cholesky,
        }
    )
    support = constraints.real_vector
    has_rsample = True
    _unbatched = ("_unbroadcasted_scale_tril",)

    def __init__(
        self,
        loc: Tensor,
        covariance_matrix: Tensor | None = None,
        precision_matrix: Tensor | None = None,
        scale_tril: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        forms = {
            "covariance_matrix": covariance_matrix,
            "precision_matrix": precision_matrix,
            "scale_tril": scale_tril,
        }
        given = [(name, matrix) for name, matrix in forms.items() if matrix is not None]
        if len(given) != 1:
            raise ValueError(f"Exactly one of {', '.join(forms)} must be given, not {len(given)}")
        name, matrix = given[0]
        if loc.ndim < 1 or matrix.ndim < 2 or loc.shape[-1] not in (1, matrix.shape[-1]):
            raise ValueError(
                f"loc of shape {list(loc.shape)} doesn't fit {name} of shape {list(matrix.shape)}"
            )
        batch = broadcast_shapes(loc.shape[:-1], matrix.shape[:-2])
        self.loc = loc.expand(*batch, matrix.shape[-1])
        vars(self)[name] = matrix.expand(*batch, -1, -1)
        super().__init__(batch, matrix.shape[-1:], validate_args)
        if covariance_matrix is not None:
            matrix = linalg.cholesky(matrix)
        elif precision_matrix is not None:
            # Reversing the axes gives U with P = U U^T, and U's inverse transpose is the factor.
            lower = linalg.cholesky(matrix.flip(-2, -1)).flip(-2, -1).mT
            matrix = linalg.solve_triangular(lower, eye(lower.shape[-1]).to(lower), upper=False)
        self._unbroadcasted_scale_tril = matrix

    @lazy_property
    def scale_tril(self) -> Tensor:
        """The lower Cholesky factor of the covariance."""
        return self._unbroadcasted_scale_tril.expand(*self.batch_shape, -1, -1)

    @lazy_property
    def covariance_matrix(self) -> Tensor:
        """The covariance."""
        factor = self._unbroadcasted_scale_tril
        return (factor @ factor.mT).expand(*self.batch_shape, -1, -1)

    @lazy_property
    def precision_matrix(self) -> Tensor:
        """The inverse of the covariance."""
        return self._unbroadcasted_scale_tril.cholesky_inverse().expand(*self.batch_shape, -1, -1)

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return (self._unbroadcasted_scale_tril**2).sum(-1).expand(self.loc.shape)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        noise = self._blank(sample_shape, self.loc).normal_()
        return self.loc + (noise.unsqueeze(-2) @ self._unbroadcasted_scale_tril.mT).squeeze(-2)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        return -self._squared_distance(value) / 2 - self._log_area()

    def entropy(self) -> Tensor:
        return (self._log_area() + self.event_shape[0] / 2).expand(self.batch_shape)

    def _log_area(self) -> Tensor:
        log_volume = self._unbroadcasted_scale_tril.diagonal(0, -2, -1).log().sum(-1)
        return log_volume + self.event_shape[0] * math.log(2 * math.pi) / 2

    def _squared_distance(self, value: Tensor) -> Tensor:
        offset, factor = value - self.loc, self._unbroadcasted_scale_tril
        # All the samples that share a factor are the columns of one system.
        shared = offset.shape[: offset.ndim - factor.ndim + 1]
        columns = offset.reshape(math.prod(shared), *offset.shape[len(shared) :]).movedim(0, -1)
        whitened = linalg.solve_triangular(factor, columns, upper=False)
        return (whitened**2).sum(-2).movedim(-1, 0).reshape(offset.shape[:-1])
