"""What this family adds to the package's top level."""

from .filled import empty, empty_like, full, full_like, ones, ones_like, zeros, zeros_like
from .from_data import as_tensor, from_numpy, tensor
from .matrices import eye, tril_indices, triu_indices
from .ranges import arange, linspace, logspace

__all__ = [
    "arange",
    "as_tensor",
    "empty",
    "empty_like",
    "eye",
    "from_numpy",
    "full",
    "full_like",
    "linspace",
    "logspace",
    "ones",
    "ones_like",
    "tensor",
    "tril_indices",
    "triu_indices",
    "zeros",
    "zeros_like",
]
