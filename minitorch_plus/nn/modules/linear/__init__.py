"""The linear layers."""

from .bilinear import Bilinear
from .identity import Identity
from .lazy_linear import LazyLinear
from .linear import Linear
from .non_dynamically_quantizable_linear import (
    NonDynamicallyQuantizableLinear as NonDynamicallyQuantizableLinear,
)

__all__ = ["Bilinear", "Identity", "LazyLinear", "Linear"]
