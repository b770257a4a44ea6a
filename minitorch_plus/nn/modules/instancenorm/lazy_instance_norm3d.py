"""The ``LazyInstanceNorm3d`` layer."""

from __future__ import annotations

from ..batchnorm import _LazyNormBase
from .instance_norm import _InstanceNorm
from .instance_norm3d import InstanceNorm3d


class LazyInstanceNorm3d(_LazyNormBase, _InstanceNorm):
    """An ``InstanceNorm3d`` that takes ``num_features`` from its first input.

    Unlike that layer, it is affine and tracks its statistics by default.

    Example:
        >>> norm = nn.LazyInstanceNorm3d()
        >>> _ = norm(torch.ones(2, 3, 4, 4, 4))
        >>> norm.num_features
        3
    """

    cls_to_become = InstanceNorm3d
    _ranks = InstanceNorm3d._ranks
