"""Adam."""

from __future__ import annotations

from .._dispatch.memory import count_step
from .._ops.optim.steps import adam_step
from .._tensor import Tensor
from ._checks import check_not_negative, checked_betas
from ._per_parameter import PerParameterOptimizer
from ._state import Group, buffer, reader, start
from .optimizer import ParamsT

__all__ = ["Adam"]


class Adam(PerParameterOptimizer):
    r"""Steps along the mean gradient, scaled by its root mean square.

    .. math::

        m &\gets \beta_1 m + (1 - \beta_1) \, g \\
        v &\gets \beta_2 v + (1 - \beta_2) \, g^2 \\
        p &\gets p - \gamma \, \frac{\hat m}{\sqrt{\hat v} + \epsilon}

    In step :math:`t`, :math:`\hat m = m / (1 - \beta_1^t)` and
    :math:`\hat v = v / (1 - \beta_2^t)`, which corrects for their start at zero.

    Args:
        lr: The learning rate :math:`\gamma`.
        betas: How much of the averages :math:`m` and :math:`v` each step keeps.
        eps: Keeps the denominator away from zero.
        weight_decay: This multiple of the parameter is added to the gradient.
        amsgrad: Whether to divide by the largest :math:`v` so far.
        decoupled_weight_decay: Whether to decay the parameter directly, as ``AdamW`` does.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.Adam([weight], lr=0.1).step()
        >>> weight.detach()
        tensor([0.9000, 1.1000])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-3,
        betas: tuple[float | Tensor, float | Tensor] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        amsgrad: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
        decoupled_weight_decay: bool = False,
    ) -> None:
        check_not_negative(lr=lr, eps=eps, weight_decay=weight_decay)
        defaults = {
            "lr": lr,
            "betas": checked_betas(betas),
            "eps": eps,
            "weight_decay": weight_decay,
            "amsgrad": amsgrad,
            "maximize": maximize,
            "foreach": foreach,
            "capturable": capturable,
            "differentiable": differentiable,
            "fused": fused,
            "decoupled_weight_decay": decoupled_weight_decay,
        }
        super().__init__(params, defaults)

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        number = reader(group)
        state = self.state[param]
        if not state:
            start(state, param, "exp_avg", "exp_avg_sq")
        largest = buffer(state, "max_exp_avg_sq", param) if group["amsgrad"] else None
        beta1, beta2 = group["betas"]
        beta1, beta2, lr = number(beta1), number(beta2), number(group["lr"])
        decay, shrink = number(group["weight_decay"]), 1.0
        if group["decoupled_weight_decay"]:
            decay, shrink = 0.0, 1 - lr * decay
        step = count_step(state["step"])
        adam_step(
            param,
            grad,
            (state["exp_avg"], state["exp_avg_sq"], largest),
            lr / (1 - beta1**step),
            beta1,
            beta2,
            (1 - beta2**step) ** 0.5,
            number(group["eps"]),
            decay,
            shrink,
            group["maximize"],
        )
