"""The Wishart distribution."""

from __future__ import annotations

import math
import warnings

from .. import linalg
from .._basics import finfo
from .._ops.exports import arange, broadcast_shapes, tril_indices, where
from .._tensor import Tensor
from . import constraints
from ._by_matrix import FORMS, ByMatrix
from ._matrices import log_determinant
from ._shapes import Number, Shape
from .chi2 import Chi2
from .exp_family import ExponentialFamily
from .utils import lazy_property


class Wishart(ByMatrix, ExponentialFamily):
    """The sum of the outer products of ``df`` normal vectors. Give one of the three matrices.

    Args:
        df: The degrees of freedom, which must exceed the size of the matrix less one.
        covariance_matrix: The covariance of the vectors.
        precision_matrix: Its inverse.
        scale_tril: Its lower Cholesky factor, which is the cheapest to use.
        validate_args: Whether parameters and values are checked.
    """

    support = constraints.positive_definite
    has_rsample = True
    _mean_carrier_measure = 0
    _batched = ("df", *FORMS)
    _pickled = ("_dist_chi2", "_batch_dims")

    def __init__(
        self,
        df: Number,
        covariance_matrix: Tensor | None = None,
        precision_matrix: Tensor | None = None,
        scale_tril: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        name, matrix = self._only(AssertionError, covariance_matrix, precision_matrix, scale_tril)
        df, size = df if isinstance(df, Tensor) else matrix.new_tensor(df), matrix.shape[-1]
        if (df <= size - 1).any():
            raise ValueError(f"df must be greater than {size - 1} for size {size}, not {df}")
        if (df < size).any():
            warnings.warn(f"with df below {size}, samples are often singular", stacklevel=2)
        batch = broadcast_shapes(matrix.shape[:-2], df.shape)
        self.df = df.expand(batch)
        setattr(self, name, matrix.expand(*batch, -1, -1))
        super().__init__(batch, matrix.shape[-2:], validate_args)
        self._factorize(name, matrix)

    @property
    def arg_constraints(self) -> dict[str, constraints.Constraint]:
        """The size of the matrix limits ``df``."""
        return {**FORMS, "df": constraints.greater_than(self.event_shape[-1] - 1)}

    @property
    def mean(self) -> Tensor:
        return self.df[..., None, None] * self.covariance_matrix

    @property
    def mode(self) -> Tensor:
        excess = self._excess()[..., None, None]
        return where(excess > 0, excess, math.nan) * self.covariance_matrix

    @property
    def variance(self) -> Tensor:
        each = self.covariance_matrix.diagonal(0, -2, -1)
        products = each.unsqueeze(-1) * each.unsqueeze(-2)
        return self.df[..., None, None] * (self.covariance_matrix**2 + products)

    def rsample(self, sample_shape: Shape = (), max_try_correction: int | None = None) -> Tensor:
        """Draws. One that rounds to a singular matrix is drawn again, by default up to 10 times."""
        draws = self._bartlett(sample_shape)
        for attempt in range(10 if max_try_correction is None else max_try_correction):
            singular = ~self.support.check(draws.detach())
            if attempt and not singular.any():
                break
            # PyTorch replaces its whole first draw, so a seed must too.
            again = self._bartlett(sample_shape)
            draws = where(singular[..., None, None], again, draws) if attempt else again
        return draws

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        trace = value.cholesky_solve(self._unbroadcasted_scale_tril).diagonal(0, -2, -1).sum(-1)
        return (self._excess() * linalg.slogdet(value).logabsdet - trace) / 2 - self._log_area()

    def entropy(self) -> Tensor:
        mean_log = self._dist_chi2.concentration.digamma().sum(-1) + 2 * self._log_unit()
        return self._log_area() + (self.df * self.event_shape[0] - self._excess() * mean_log) / 2

    @lazy_property
    def _dist_chi2(self) -> Chi2:
        steps = arange(self.event_shape[0]).to(self._unbroadcasted_scale_tril)
        return Chi2(self.df.unsqueeze(-1) - steps, False)

    @lazy_property
    def _batch_dims(self) -> list[int]:
        return [-1 - dim for dim in range(len(self.batch_shape))]

    def _bartlett(self, sample_shape: Shape) -> Tensor:
        """The factor of a standard draw has chi values on its diagonal, and normal ones below."""
        diagonal = self._dist_chi2.rsample(sample_shape).sqrt()
        standard = diagonal.clamp(min=finfo(diagonal.dtype).eps).diag_embed()
        size = self.event_shape[0]
        rows, columns = tril_indices(size, size, -1, device=diagonal.device)
        standard[..., rows, columns] = diagonal.new_empty(*diagonal.shape[:-1], len(rows)).normal_()
        factor = self._unbroadcasted_scale_tril @ standard
        return factor @ factor.mT

    def _excess(self) -> Tensor:
        return self.df - self.event_shape[0] - 1

    def _log_unit(self) -> Tensor:
        """Half the log determinant of twice the covariance."""
        return log_determinant(self._unbroadcasted_scale_tril * math.sqrt(2))

    def _log_area(self) -> Tensor:
        return self.df * self._log_unit() + (self.df / 2).mvlgamma(self.event_shape[0])

    @property
    def _natural_params(self) -> tuple[Tensor, ...]:
        return -self.precision_matrix / 2, self._excess() / 2

    def _log_normalizer(self, *natural_params: Tensor) -> Tensor:
        matrix, power = natural_params
        half_df = power + (self.event_shape[0] + 1) / 2
        return half_df.mvlgamma(self.event_shape[0]) - half_df * linalg.slogdet(-matrix).logabsdet
