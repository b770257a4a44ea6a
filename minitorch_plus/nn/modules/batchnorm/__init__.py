"""The batchnorm layers."""

from .batch_norm import _BatchNorm as _BatchNorm
from .batch_norm1d import BatchNorm1d
from .batch_norm2d import BatchNorm2d
from .batch_norm3d import BatchNorm3d
from .lazy_batch_norm1d import LazyBatchNorm1d
from .lazy_batch_norm2d import LazyBatchNorm2d
from .lazy_batch_norm3d import LazyBatchNorm3d
from .lazy_norm_base import _LazyNormBase as _LazyNormBase
from .norm_base import _NormBase as _NormBase
from .sync_batch_norm import SyncBatchNorm

__all__ = [
    "BatchNorm1d",
    "BatchNorm2d",
    "BatchNorm3d",
    "LazyBatchNorm1d",
    "LazyBatchNorm2d",
    "LazyBatchNorm3d",
    "SyncBatchNorm",
]
