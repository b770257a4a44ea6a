"""Adam with decoupled weight decay."""

from __future__ import annotations

from typing import Any

from .._tensor import Tensor
from .adam import Adam
from .optimizer import ParamsT

__all__ = ["AdamW"]


class AdamW(Adam):
    r"""``Adam``, with a weight decay that bypasses the averages and shrinks the parameter directly.

    .. math::

        m &\gets \beta_1 m + (1 - \beta_1) \, g \\
        v &\gets \beta_2 v + (1 - \beta_2) \, g^2 \\
        p &\gets (1 - \gamma \lambda) \, p - \gamma \, \frac{\hat m}{\sqrt{\hat v} + \epsilon}

    In step :math:`t`, :math:`\hat m = m / (1 - \beta_1^t)` and
    :math:`\hat v = v / (1 - \beta_2^t)`.

    Args:
        lr: The learning rate :math:`\gamma`.
        betas: How much of the averages :math:`m` and :math:`v` each step keeps.
        eps: Keeps the denominator away from zero.
        weight_decay: The rate of decay :math:`\lambda`.
        amsgrad: Whether to divide by the largest :math:`v` so far.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.AdamW([weight], lr=0.1, weight_decay=0.5).step()
        >>> weight.detach()
        tensor([0.8500, 1.0500])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-3,
        betas: tuple[float | Tensor, float | Tensor] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
        *,
        maximize: bool = False,
        foreach: bool | None = None,
        capturable: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:

        super().__init__(
            params,
            lr,
            betas,
            eps,
            weight_decay,
            amsgrad,
            foreach=foreach,
            maximize=maximize,
            capturable=capturable,
            differentiable=differentiable,
            fused=fused,
            decoupled_weight_decay=True,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for group in self.param_groups:
            group["decoupled_weight_decay"] = True
