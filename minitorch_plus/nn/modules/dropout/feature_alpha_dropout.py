"""The ``FeatureAlphaDropout`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .dropout_nd import _DropoutNd


class FeatureAlphaDropout(_DropoutNd):
    """``AlphaDropout`` for whole channels of ``(N, C, *)``.

    A dropped value becomes the floor of SELU, and then all are scaled and shifted so that zero mean
    and unit variance are kept. In evaluation mode it does nothing.

    Example:
        >>> nn.FeatureAlphaDropout(0.5)(torch.ones(2, 50, 3)).unique()
        tensor([-0.7792,  1.6656])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.feature_alpha_dropout(input, self.p, self.training, self.inplace)
