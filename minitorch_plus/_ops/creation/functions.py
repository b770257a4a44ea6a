"""What this family adds to the package's top level."""

from .filled import empty, empty_like, full, full_like, ones, ones_like, zeros, zeros_like
from .from_data import as_tensor, from_numpy, tensor
from .ranges import arange

__all__ = [
    "arange",
    "as_tensor",
    "empty",
    "empty_like",
    "from_numpy",
    "full",
    "full_like",
    "ones",
    "ones_like",
    "tensor",
    "zeros",
    "zeros_like",
]
