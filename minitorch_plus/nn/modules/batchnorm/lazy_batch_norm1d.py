"""The ``LazyBatchNorm1d`` layer."""

from __future__ import annotations

from .batch_norm import _BatchNorm
from .batch_norm1d import BatchNorm1d
from .lazy_norm_base import _LazyNormBase


class LazyBatchNorm1d(_LazyNormBase, _BatchNorm):
    """A ``BatchNorm1d`` that takes ``num_features`` from its first input.

    Example:
        >>> norm = nn.LazyBatchNorm1d()
        >>> _ = norm(torch.ones(2, 3, 4))
        >>> norm.num_features
        3
    """

    cls_to_become = BatchNorm1d
    _ranks = BatchNorm1d._ranks
