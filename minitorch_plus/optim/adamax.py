"""Adamax."""

from __future__ import annotations

from .._dispatch.memory import count_step
from .._tensor import Tensor
from ._checks import check_not_negative, checked_betas
from ._gradients import descend, descent_gradient
from ._per_parameter import PerParameterOptimizer
from ._state import Group, as_real, reader, start
from .optimizer import ParamsT

__all__ = ["Adamax"]


class Adamax(PerParameterOptimizer):
    r"""``Adam`` with a decaying maximum in place of the root mean square.

    .. math::

        m &\gets \beta_1 m + (1 - \beta_1) \, g \\
        u &\gets \max(\beta_2 u, |g| + \epsilon) \\
        p &\gets p - \frac{\gamma}{1 - \beta_1^t} \, \frac{m}{u}

    Args:
        lr: The learning rate :math:`\gamma`.
        betas: How much of the mean gradient :math:`m`, and of :math:`u`, each step keeps.
        eps: Keeps the denominator away from zero.
        weight_decay: This multiple of the parameter is added to the gradient.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.Adamax([weight], lr=0.1).step()
        >>> weight.detach()
        tensor([0.9000, 1.1000])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 2e-3,
        betas: tuple[float | Tensor, float | Tensor] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        foreach: bool | None = None,
        *,
        maximize: bool = False,
        differentiable: bool = False,
        capturable: bool = False,
    ) -> None:
        check_not_negative(lr=lr, eps=eps, weight_decay=weight_decay)
        defaults = {
            "lr": lr,
            "betas": checked_betas(betas),
            "eps": eps,
            "weight_decay": weight_decay,
            "foreach": foreach,
            "maximize": maximize,
            "differentiable": differentiable,
            "capturable": capturable,
        }
        super().__init__(params, defaults)

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        number = reader(group)
        state = self.state[param]
        if not state:
            start(state, param, "exp_avg", "exp_inf")
        step, (beta1, beta2) = count_step(state["step"]), map(number, group["betas"])
        param, grad = descent_gradient(param, grad, group)
        mean, largest = as_real(state["exp_avg"], state["exp_inf"])
        mean.lerp_(grad, 1 - beta1)
        largest.copy_((largest * beta2).maximum(grad.abs().add_(group["eps"])))
        descend(param, number(group["lr"]) / (1 - beta1**step), mean, largest)
