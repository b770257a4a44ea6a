"""RMSprop."""

from __future__ import annotations

from .._dispatch.memory import count_step
from .._ops.optim.steps import rmsprop_step
from .._tensor import Tensor
from ._checks import check_not_negative
from ._per_parameter import PerParameterOptimizer
from ._state import Group, buffer, reader, start
from .optimizer import ParamsT

__all__ = ["RMSprop"]


class RMSprop(PerParameterOptimizer):
    r"""Divides the gradient by its root mean square.

    .. math::

        v &\gets \alpha v + (1 - \alpha) \, g^2 \\
        p &\gets p - \gamma \, \frac{g}{\sqrt v + \epsilon}

    Args:
        lr: The learning rate :math:`\gamma`.
        alpha: How much of :math:`v` each step keeps.
        eps: Keeps the denominator away from zero.
        weight_decay: This multiple of the parameter is added to the gradient.
        momentum: How much of the last update is added to the next.
        centered: Whether to divide by the gradient's standard deviation instead.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.RMSprop([weight], lr=0.01).step()
        >>> weight.detach()
        tensor([0.9000, 1.1000])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-2,
        alpha: float = 0.99,
        eps: float = 1e-8,
        weight_decay: float = 0,
        momentum: float = 0,
        centered: bool = False,
        capturable: bool = False,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        check_not_negative(
            lr=lr, eps=eps, momentum=momentum, weight_decay=weight_decay, alpha=alpha
        )
        defaults = {
            "lr": lr,
            "momentum": momentum,
            "alpha": alpha,
            "eps": eps,
            "centered": centered,
            "weight_decay": weight_decay,
            "capturable": capturable,
            "foreach": foreach,
            "maximize": maximize,
            "differentiable": differentiable,
        }
        super().__init__(params, defaults)

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        number = reader(group)
        state = self.state[param]
        if not state:
            start(state, param, "square_avg")
        velocity = buffer(state, "momentum_buffer", param) if group["momentum"] > 0 else None
        mean = buffer(state, "grad_avg", param) if group["centered"] else None
        count_step(state["step"])
        rmsprop_step(
            param,
            grad,
            (state["square_avg"], mean, velocity),
            number(group["lr"]),
            number(group["alpha"]),
            number(group["eps"]),
            number(group["momentum"]),
            number(group["weight_decay"]),
            group["maximize"],
        )
