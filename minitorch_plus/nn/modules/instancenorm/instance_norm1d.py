"""The ``InstanceNorm1d`` layer."""

from __future__ import annotations

from .instance_norm import _InstanceNorm


class InstanceNorm1d(_InstanceNorm):
    r"""Normalises each channel of each sample of ``(N, C, L)`` or ``(C, L)``.

    :math:`y = \gamma\,(x - \mathrm{E}[x]) / \sqrt{\mathrm{Var}[x] + \epsilon} + \beta`, with
    statistics over the spatial dimensions alone.

    Args:
        num_features: The number of channels, ``C``.
        eps: Added to the variance.
        momentum: How far each training batch moves the running statistics.
        affine: Learn a weight and a bias for each channel.
        track_running_stats: Keep running statistics, and use them in evaluation mode.
        bias: With ``affine``, whether there is a bias.

    Example:
        >>> nn.InstanceNorm1d(1)(torch.tensor([[1.0, 5.0]]))
        tensor([[-1.0000,  1.0000]])
    """

    _ranks = (2, 3)
