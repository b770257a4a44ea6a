"""Ready-made constraints on a weight."""

from ._orthogonal import _Orthogonal as _Orthogonal, orthogonal
from ._spectral_norm import _SpectralNorm as _SpectralNorm, spectral_norm
from ._weight_norm import _WeightNorm as _WeightNorm, weight_norm

__all__ = ["orthogonal", "spectral_norm", "weight_norm"]
