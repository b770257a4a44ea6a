"""Any vector as the Cholesky factor of a correlation matrix."""

from __future__ import annotations

from ..._basics import finfo
from ..._core.size import Size
from ..._tensor import Tensor
from ...nn import functional as F
from .. import constraints
from .._matrices import identity_like
from .._shapes import Shape, require_dims
from ..utils._triangles import triangle_side, tril_matrix_to_vec, vec_to_tril_matrix
from ._tanh import TanhTransform
from ._transform import Transform


class CorrCholeskyTransform(Transform):
    """Turns ``n * (n - 1) / 2`` values into the Cholesky factor of a correlation matrix.

    The ``tanh`` of each takes a share of what is left of its row's unit length, and the diagonal
    takes the rest.
    """

    domain = constraints.real_vector
    codomain = constraints.corr_cholesky
    bijective = True

    def _call(self, x: Tensor) -> Tensor:
        limit = 1 - finfo(x.dtype).eps
        shares = vec_to_tril_matrix(x.tanh().clamp(-limit, limit), -1)
        left = _shifted((1 - shares**2).sqrt().cumprod(-1))
        return (shares + identity_like(shares)) * left

    def _inverse(self, y: Tensor) -> Tensor:
        return (tril_matrix_to_vec(y, -1) / _squares_left(y).sqrt()).atanh()

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return (TanhTransform().log_abs_det_jacobian(x, y) + _squares_left(y).log() / 2).sum(-1)

    def forward_shape(self, shape: Shape) -> Shape:
        require_dims(shape, 1)
        size = triangle_side(shape[-1], -1)
        return Size([*shape[:-1], size, size])

    def inverse_shape(self, shape: Shape) -> Shape:
        require_dims(shape, 2)
        if shape[-2] != shape[-1]:
            raise ValueError(f"the matrices must be square, not of shape {list(shape)}")
        return Size([*shape[:-2], shape[-1] * (shape[-1] - 1) // 2])


def _shifted(left: Tensor) -> Tensor:
    """What is left before each element, from what is left after it."""
    return F.pad(left[..., :-1], (1, 0), value=1)


def _squares_left(factor: Tensor) -> Tensor:
    return tril_matrix_to_vec(_shifted(1 - (factor**2).cumsum(-1)), -1)
