"""The ``_BatchNorm`` base class."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .norm_base import _NormBase


class _BatchNorm(_NormBase):
    """Batch normalisation, for any number of spatial dimensions."""

    def forward(self, input: Tensor) -> Tensor:
        self._check_input_dim(input)
        momentum = self.momentum
        tracked = self.track_running_stats or not self.training
        mean, variance = (self.running_mean, self.running_var) if tracked else (None, None)
        if self.training and self.track_running_stats and self.num_batches_tracked is not None:
            self.num_batches_tracked.add_(1)
            if momentum is None and not input.is_meta:  # a plain average over all the batches
                momentum = 1 / float(self.num_batches_tracked)
        from_batch = self.training or mean is None
        return F.batch_norm(
            input, mean, variance, self.weight, self.bias, from_batch, momentum or 0.0, self.eps
        )
