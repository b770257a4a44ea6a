"""The ``Dropout`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .dropout_nd import _DropoutNd


class Dropout(_DropoutNd):
    """Zeroes each element of a tensor of any shape at random, in training.

    :math:`y = m x / (1 - p)`, where :math:`m` is 0 with probability :math:`p` and else 1, so the
    expected value stays the same. In evaluation mode it does nothing.

    Example:
        >>> nn.Dropout(0.5)(torch.ones(100)).unique()
        tensor([0., 2.])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout(input, self.p, self.training, self.inplace)
