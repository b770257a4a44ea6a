"""What this family adds to the package's top level."""

from .adaptive import adaptive_avg_pool1d
from .adaptive_max import adaptive_max_pool1d_with_indices as adaptive_max_pool1d
from .avg_pool import avg_pool1d
from .max_pool import max_pool1d, max_pool1d_with_indices, max_pool2d, max_pool3d

__all__ = [
    "adaptive_avg_pool1d",
    "adaptive_max_pool1d",
    "avg_pool1d",
    "max_pool1d",
    "max_pool1d_with_indices",
    "max_pool2d",
    "max_pool3d",
]
