"""The ``BatchNorm2d`` layer."""

from __future__ import annotations

from .batch_norm import _BatchNorm


class BatchNorm2d(_BatchNorm):
    r"""Normalises each channel of ``(N, C, H, W)`` over the whole batch.

    .. math::

        y = \frac{x - \mathrm{E}[x]}{\sqrt{\mathrm{Var}[x] + \epsilon}} \, \gamma + \beta

    Training uses the statistics of the batch, and evaluation the running ones. The shape is kept.

    Example:
        >>> norm = nn.BatchNorm2d(3)
        >>> norm(torch.ones(2, 3, 4, 4)).shape
        torch.Size([2, 3, 4, 4])
        >>> norm.running_mean
        tensor([0.1000, 0.1000, 0.1000])
    """

    _ranks = (4,)
