"""A weight whose largest singular value is 1."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ...modules.module import Module
from .. import _norms
from .._norms import M
from ..parametrize import register_parametrization

_WARM_UP_STEPS = 15


class _SpectralNorm(Module):
    def __init__(
        self, weight: Tensor, n_power_iterations: int = 1, dim: int = 0, eps: float = 1e-12
    ) -> None:
        super().__init__()
        matrix = _norms.as_matrix(weight, dim)
        self.dim = dim % weight.ndim
        self.eps = eps
        if weight.ndim > 1:
            self.n_power_iterations = n_power_iterations
            u, v = _norms.first_vectors(matrix, n_power_iterations, eps)
            self.register_buffer("_u", u)
            self.register_buffer("_v", v)
            _norms.power_method(matrix, u, v, _WARM_UP_STEPS, eps)

    def forward(self, weight: Tensor) -> Tensor:
        if weight.ndim == 1:
            return F.normalize(weight, dim=0, eps=self.eps)
        matrix = _norms.as_matrix(weight, self.dim)
        if self.training:
            _norms.power_method(matrix, self._u, self._v, self.n_power_iterations, self.eps)
        return weight / _norms.singular_value(matrix, self._u, self._v)

    def right_inverse(self, value: Tensor) -> Tensor:
        return value


def spectral_norm(
    module: M,
    name: str = "weight",
    n_power_iterations: int = 1,
    eps: float = 1e-12,
    dim: int | None = None,
) -> M:
    """Divides a weight by its largest singular value, which the power method estimates.

    Args:
        module: The layer.
        name: Its weight.
        n_power_iterations: The steps taken each time that the weight is read in training.
        eps: The least norm to divide by.
        dim: The dimension that counts outputs: 0, or 1 in a transposed convolution.

    Example:
        >>> layer = nn.utils.parametrizations.spectral_norm(nn.Linear(4, 1))
        >>> round(layer.weight.norm().item(), 4)
        1.0
    """
    if not isinstance(weight := getattr(module, name, None), Tensor):
        raise ValueError(f"{module._get_name()} has no parameter or buffer called '{name}'")
    norm = _SpectralNorm(weight, n_power_iterations, _norms.output_dim(module, dim), eps)
    return register_parametrization(module, name, norm)
