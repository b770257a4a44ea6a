"""The multivariate normal distribution."""

from __future__ import annotations

import math
from typing import ClassVar

from .._ops.exports import broadcast_shapes
from .._tensor import Tensor
from . import constraints
from ._by_matrix import FORMS, ByMatrix
from ._matrices import log_determinant, times_vectors, whitened_square
from ._shapes import Shape


class MultivariateNormal(ByMatrix):
    """Jointly normal vectors with mean ``loc``. Give exactly one of the three matrices.

    Args:
        loc: The mean.
        covariance_matrix: The covariance.
        precision_matrix: Its inverse.
        scale_tril: Its lower Cholesky factor, which is the cheapest to use.
        validate_args: Whether parameters and values are checked.
    """

    arg_constraints: ClassVar = {"loc": constraints.real_vector, **FORMS}
    support = constraints.real_vector
    has_rsample = True
    _batched = ("loc", *FORMS)

    def __init__(
        self,
        loc: Tensor,
        covariance_matrix: Tensor | None = None,
        precision_matrix: Tensor | None = None,
        scale_tril: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        name, matrix = self._only(ValueError, covariance_matrix, precision_matrix, scale_tril)
        if loc.ndim < 1 or loc.shape[-1] not in (1, matrix.shape[-1]):
            raise ValueError(
                f"loc of shape {list(loc.shape)} doesn't fit {name} of shape {list(matrix.shape)}"
            )
        batch = broadcast_shapes(loc.shape[:-1], matrix.shape[:-2])
        self.loc = loc.expand(*batch, matrix.shape[-1])
        setattr(self, name, matrix.expand(*batch, -1, -1))
        super().__init__(batch, matrix.shape[-1:], validate_args)
        self._factorize(name, matrix)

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
        return self.loc + times_vectors(self._unbroadcasted_scale_tril, noise)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        return -self._squared_length(value - self.loc) / 2 - self._log_area()

    def entropy(self) -> Tensor:
        return (self._log_area() + self._event_shape[0] / 2).expand(self.batch_shape)

    def _log_area(self) -> Tensor:
        # A subclass may present the flat event in another shape.
        log_volume = log_determinant(self._unbroadcasted_scale_tril)
        return log_volume + self._event_shape[0] * math.log(2 * math.pi) / 2

    def _squared_length(self, offset: Tensor) -> Tensor:
        return whitened_square(self._unbroadcasted_scale_tril, offset)

    def _precision_diagonal(self) -> Tensor:
        return self.precision_matrix.diagonal(0, -2, -1)
