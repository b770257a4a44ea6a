"""The ``LazyBatchNorm2d`` layer."""

from __future__ import annotations

from .batch_norm import _BatchNorm
from .batch_norm2d import BatchNorm2d
from .lazy_norm_base import _LazyNormBase


class LazyBatchNorm2d(_LazyNormBase, _BatchNorm):
    """A ``BatchNorm2d`` that takes ``num_features`` from its first input.

    Example:
        >>> norm = nn.LazyBatchNorm2d()
        >>> _ = norm(torch.ones(2, 3, 4, 4))
        >>> norm.num_features
        3
    """

    cls_to_become = BatchNorm2d
    _ranks = BatchNorm2d._ranks
