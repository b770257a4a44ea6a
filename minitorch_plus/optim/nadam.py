"""Adam with Nesterov momentum."""

from __future__ import annotations

from .._dispatch.memory import count_step
from .._tensor import Tensor
from ._checks import check_not_negative, checked_betas
from ._gradients import average_moments, descend, descent_gradient
from ._per_parameter import PerParameterOptimizer
from ._state import Group, as_real, buffer, reader, scalar, start
from .optimizer import ParamsT

__all__ = ["NAdam"]


class NAdam(PerParameterOptimizer):
    r"""``Adam`` that looks ahead, with a momentum :math:`\mu_t` that warms up.

    The numerator is
    :math:`\mu_{t+1} m / (1 - \prod^{t+1} \mu) + (1 - \mu_t) g / (1 - \prod^t \mu)`,
    where :math:`\mu_t = \beta_1 (1 - 0.96^{t \psi} / 2)`.

    Args:
        lr: The learning rate :math:`\gamma`.
        betas: How much of the averages :math:`m` and :math:`v` each step keeps.
        eps: Keeps the denominator away from zero.
        weight_decay: This multiple of the parameter is added to the gradient.
        momentum_decay: The pace :math:`\psi` of the warm-up.
        decoupled_weight_decay: Whether to decay the parameter directly, as ``AdamW`` does.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.NAdam([weight], lr=0.1).step()
        >>> weight.detach()
        tensor([0.8944, 1.1056])
    """

    _scalar_state = ("step", "mu_product")

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 2e-3,
        betas: tuple[float | Tensor, float | Tensor] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        momentum_decay: float = 4e-3,
        decoupled_weight_decay: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
    ) -> None:
        check_not_negative(lr=lr, eps=eps, weight_decay=weight_decay, momentum_decay=momentum_decay)
        defaults = {
            "lr": lr,
            "betas": checked_betas(betas),
            "eps": eps,
            "weight_decay": weight_decay,
            "momentum_decay": momentum_decay,
            "decoupled_weight_decay": decoupled_weight_decay,
            "maximize": maximize,
            "foreach": foreach,
            "capturable": capturable,
            "differentiable": differentiable,
        }
        super().__init__(params, defaults)

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        number = reader(group)
        state, lr = self.state[param], number(group["lr"])
        if not state:
            start(state, param)
            state["mu_product"] = scalar(1)
        step, (beta1, beta2) = count_step(state["step"]), map(number, group["betas"])
        mean, square = as_real(buffer(state, "exp_avg", param), buffer(state, "exp_avg_sq", param))
        param, grad = descent_gradient(param, grad, group)
        average_moments(mean, square, grad, beta1, beta2)
        mu, next_mu = (
            beta1 * (1 - 0.5 * 0.96 ** (t * group["momentum_decay"])) for t in (step, step + 1)
        )
        on_host = mu.cpu() if isinstance(mu, Tensor) else mu  # where the state's scalars are
        product = number(state["mu_product"].mul_(on_host))
        root = (square / (1 - beta2**step)).sqrt_().add_(group["eps"])
        descend(param, lr * (1 - mu) / (1 - product), grad, root)
        descend(param, lr * next_mu / (1 - product * next_mu), mean, root)
