"""Distributions that take a covariance in one of three forms."""

from __future__ import annotations

from .. import linalg
from .._tensor import Tensor
from . import constraints
from ._matrices import factor_of_inverse
from .distribution import Distribution
from .utils import lazy_property

FORMS = {
    "covariance_matrix": constraints.positive_definite,
    "precision_matrix": constraints.positive_definite,
    "scale_tril": constraints.lower_cholesky,
}


class ByMatrix(Distribution):
    """Keeps the form that it is given and its Cholesky factor, and derives the others on use."""

    _unbatched = ("_unbroadcasted_scale_tril",)

    @staticmethod
    def _only(error: type[Exception], *matrices: Tensor | None) -> tuple[str, Tensor]:
        given = [(name, m) for name, m in zip(FORMS, matrices, strict=True) if m is not None]
        if len(given) != 1:
            raise error(f"Exactly one of {', '.join(FORMS)} must be given, not {len(given)}")
        name, matrix = given[0]
        if matrix.ndim < 2:
            raise ValueError(f"{name} must be at least two-dimensional, not {list(matrix.shape)}")
        return name, matrix

    def _factorize(self, name: str, matrix: Tensor) -> None:
        if name != "scale_tril":
            matrix = (linalg.cholesky if name == "covariance_matrix" else factor_of_inverse)(matrix)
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
