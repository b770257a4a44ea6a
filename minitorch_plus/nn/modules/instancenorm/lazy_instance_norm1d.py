"""The ``LazyInstanceNorm1d`` layer."""

from __future__ import annotations

from ..batchnorm import _LazyNormBase
from .instance_norm import _InstanceNorm
from .instance_norm1d import InstanceNorm1d


class LazyInstanceNorm1d(_LazyNormBase, _InstanceNorm):
    """An ``InstanceNorm1d`` that takes ``num_features`` from its first input.

    Unlike that layer, it is affine and tracks its statistics by default.

    Example:
        >>> norm = nn.LazyInstanceNorm1d()
        >>> _ = norm(torch.ones(2, 3, 4))
        >>> norm.num_features
        3
    """

    cls_to_become = InstanceNorm1d
    _ranks = InstanceNorm1d._ranks
