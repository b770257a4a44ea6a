"""The ``LazyBatchNorm3d`` layer."""

from __future__ import annotations

from .batch_norm import _BatchNorm
from .batch_norm3d import BatchNorm3d
from .lazy_norm_base import _LazyNormBase


class LazyBatchNorm3d(_LazyNormBase, _BatchNorm):
    """A ``BatchNorm3d`` that takes ``num_features`` from its first input.

    Example:
        >>> norm = nn.LazyBatchNorm3d()
        >>> _ = norm(torch.ones(2, 3, 4, 4, 4))
        >>> norm.num_features
        3
    """

    cls_to_become = BatchNorm3d
    _ranks = BatchNorm3d._ranks
