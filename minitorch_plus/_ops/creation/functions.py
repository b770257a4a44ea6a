"""What this family adds to the package's top level."""

from .filled import (
    empty,
    empty_like,
    full,
    full_like,
    ones,
    ones_like,
    scalar_tensor,
    zeros,
    zeros_like,
)
from .from_data import as_tensor, asarray, from_numpy, tensor
from .matrices import eye, tril_indices, triu_indices
from .ranges import arange, closed_range, linspace, logspace
from .strided import empty_permuted, empty_strided

range = closed_range
__all__ = [
    "arange",
    "as_tensor",
    "asarray",
    "empty",
    "empty_like",
    "empty_permuted",
    "empty_strided",
    "eye",
    "from_numpy",
    "full",
    "full_like",
    "linspace",
    "logspace",
    "ones",
    "ones_like",
    "range",
    "scalar_tensor",
    "tensor",
    "tril_indices",
    "triu_indices",
    "zeros",
    "zeros_like",
]
