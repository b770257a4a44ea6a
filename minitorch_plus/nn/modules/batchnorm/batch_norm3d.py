"""The ``BatchNorm3d`` layer."""

from __future__ import annotations

from .batch_norm import _BatchNorm


class BatchNorm3d(_BatchNorm):
    r"""Normalises each channel of ``(N, C, D, H, W)`` over the whole batch.

    :math:`y = \gamma\,(x - \mathrm{E}[x]) / \sqrt{\mathrm{Var}[x] + \epsilon} + \beta`. Training
    uses the statistics of the batch, and evaluation the running ones.

    Args:
        num_features: The number of channels, ``C``.
        eps: Added to the variance.
        momentum: How far each training batch moves the running statistics. None gives the plain
            average of all batches.
        affine: Learn a weight and a bias for each channel.
        track_running_stats: Keep running statistics, and use them in evaluation mode.
        bias: With ``affine``, whether there is a bias.

    Example:
        >>> norm = nn.BatchNorm3d(3)
        >>> norm(torch.ones(2, 3, 4, 4, 4)).shape
        torch.Size([2, 3, 4, 4, 4])
        >>> norm.running_mean
        tensor([0.1000, 0.1000, 0.1000])
    """

    _ranks = (5,)
