"""The ``LazyInstanceNorm2d`` layer."""

from __future__ import annotations

from ..batchnorm import _LazyNormBase
from .instance_norm import _InstanceNorm
from .instance_norm2d import InstanceNorm2d


class LazyInstanceNorm2d(_LazyNormBase, _InstanceNorm):
    """An ``InstanceNorm2d`` that takes ``num_features`` from its first input.

    Unlike that layer, it is affine and tracks its statistics by default.

    Example:
        >>> norm = nn.LazyInstanceNorm2d()
        >>> _ = norm(torch.ones(2, 3, 4, 4))
        >>> norm.num_features
        3
    """

    cls_to_become = InstanceNorm2d
    _ranks = InstanceNorm2d._ranks
