"""The ``Dropout`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .dropout_nd import _DropoutNd


class Dropout(_DropoutNd):
    """Zeroes each element of a tensor of any shape at random, in training.

    What is kept is divided by ``1 - p``, so that the expected value stays the same. In evaluation
    mode it does nothing.

    Args:
        p: The probability of dropping.
        inplace: Overwrite the input.

    Example:
        >>> nn.Dropout(0.5)(torch.ones(100)).unique()
        tensor([0., 2.])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout(input, self.p, self.training, self.inplace)
