"""The ``InstanceNorm3d`` layer."""

from __future__ import annotations

from .instance_norm import _InstanceNorm


class InstanceNorm3d(_InstanceNorm):
    r"""Normalises each channel of each sample of ``(N, C, D, H, W)`` or ``(C, D, H, W)``.

    .. math::

        y = \frac{x - \mathrm{E}[x]}{\sqrt{\mathrm{Var}[x] + \epsilon}} \, \gamma + \beta

    The statistics are over the spatial dimensions alone. The shape is kept.

    Example:
        >>> nn.InstanceNorm3d(1)(torch.tensor([[[[1.0, 5.0]]]]))
        tensor([[[[-1.0000,  1.0000]]]])
    """

    _ranks = (4, 5)
