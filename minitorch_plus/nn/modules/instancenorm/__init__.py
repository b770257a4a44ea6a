"""The instancenorm layers."""

from .instance_norm import _InstanceNorm as _InstanceNorm
from .instance_norm1d import InstanceNorm1d
from .instance_norm2d import InstanceNorm2d
from .instance_norm3d import InstanceNorm3d
from .lazy_instance_norm1d import LazyInstanceNorm1d
from .lazy_instance_norm2d import LazyInstanceNorm2d
from .lazy_instance_norm3d import LazyInstanceNorm3d

__all__ = [
    "InstanceNorm1d",
    "InstanceNorm2d",
    "InstanceNorm3d",
    "LazyInstanceNorm1d",
    "LazyInstanceNorm2d",
    "LazyInstanceNorm3d",
]
