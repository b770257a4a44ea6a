"""Ready-made constraints on a weight."""

from ._orthogonal import _Orthogonal as _Orthogonal
from ._orthogonal import orthogonal
from ._spectral_norm import _SpectralNorm as _SpectralNorm
from ._spectral_norm import spectral_norm
from ._weight_norm import _WeightNorm as _WeightNorm
from ._weight_norm import weight_norm

__all__ = ["orthogonal", "spectral_norm", "weight_norm"]
