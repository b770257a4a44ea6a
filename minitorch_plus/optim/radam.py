"""Rectified Adam."""

from __future__ import annotations

from .._dispatch.memory import count_step
from .._tensor import Tensor
from ._checks import check_not_negative, checked_betas
from ._gradients import average_moments, descend, descent_gradient
from ._per_parameter import PerParameterOptimizer
from ._state import Group, as_real, reader, start
from .optimizer import ParamsT

__all__ = ["RAdam"]


class RAdam(PerParameterOptimizer):
    r"""``Adam`` with a warm-up built in, for the steps in which :math:`v` rests on few samples.

    While their effective number :math:`\rho_t` is at most 5, :math:`p \gets p - \gamma \hat m`.
    Then Adam's step is scaled by :math:`\sqrt{f(\rho_t) / f(\rho_\infty)}`, where
    :math:`f(\rho) = (\rho - 4)(\rho - 2) / \rho`.

    Args:
        lr: The learning rate :math:`\gamma`.
        betas: How much of the averages :math:`m` and :math:`v` each step keeps.
        eps: Keeps the denominator away from zero.
        weight_decay: This multiple of the parameter is added to the gradient.
        decoupled_weight_decay: Whether to decay the parameter directly, as ``AdamW`` does.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.RAdam([weight], lr=0.1).step()
        >>> weight.detach()
        tensor([0.9500, 1.2000])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-3,
        betas: tuple[float | Tensor, float | Tensor] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        decoupled_weight_decay: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
    ) -> None:
        check_not_negative(lr=lr, eps=eps, weight_decay=weight_decay)
        defaults = {
            "lr": lr,
            "betas": checked_betas(betas),
            "eps": eps,
            "weight_decay": weight_decay,
            "maximize": maximize,
            "foreach": foreach,
            "capturable": capturable,
            "decoupled_weight_decay": decoupled_weight_decay,
            "differentiable": differentiable,
        }
        super().__init__(params, defaults)

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        number = reader(group)
        state = self.state[param]
        if not state:
            start(state, param, "exp_avg", "exp_avg_sq")
        step, (beta1, beta2) = count_step(state["step"]), map(number, group["betas"])
        param, grad = descent_gradient(param, grad, group)
        mean, square = as_real(state["exp_avg"], state["exp_avg_sq"])
        average_moments(mean, square, grad, beta1, beta2)
        size, correction = number(group["lr"]) / (1 - beta1**step), 1 - beta2**step
        limit = 2 / (1 - beta2) - 1
        samples = limit - 2 * step * beta2**step / correction
        if samples > 5:
            size = size * (correction * _confidence(samples) / _confidence(limit)) ** 0.5
            descend(param, size, mean, square.sqrt().add_(group["eps"]))
        else:
            descend(param, size, mean)


def _confidence(samples: float) -> float:
    return (samples - 4) * (samples - 2) / samples
