"""Adadelta."""

from __future__ import annotations

from .._dispatch.memory import count_step
from .._ops.optim.steps import adadelta_step
from .._tensor import Tensor
from ._checks import check_not_negative
from ._per_parameter import PerParameterOptimizer
from ._state import Group, reader, start
from .optimizer import ParamsT

__all__ = ["Adadelta"]


class Adadelta(PerParameterOptimizer):
    r"""Scales the gradient by the size of recent updates over that of recent gradients.

    .. math::

        v &\gets \rho v + (1 - \rho) \, g^2 \\
        \Delta &= g \sqrt{u + \epsilon} / \sqrt{v + \epsilon} \\
        u &\gets \rho u + (1 - \rho) \, \Delta^2 \\
        p &\gets p - \gamma \Delta

    Args:
        lr: The learning rate :math:`\gamma`.
        rho: How much of the averages each step keeps.
        eps: Keeps the denominator away from zero.
        weight_decay: This multiple of the parameter is added to the gradient.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.Adadelta([weight], lr=1.0).step()
        >>> weight.detach()
        tensor([0.9968, 1.0032])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1.0,
        rho: float = 0.9,
        eps: float = 1e-6,
        weight_decay: float = 0,
        foreach: bool | None = None,
        *,
        capturable: bool = False,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        check_not_negative(lr=lr, eps=eps, weight_decay=weight_decay)
        if not 0 <= rho <= 1:
            raise ValueError(f"Invalid rho value: {rho}; it must be in [0, 1]")
        defaults = {
            "lr": lr,
            "rho": rho,
            "eps": eps,
            "weight_decay": weight_decay,
            "maximize": maximize,
            "capturable": capturable,
            "foreach": foreach,
            "differentiable": differentiable,
        }
        super().__init__(params, defaults)

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        number = reader(group)
        state = self.state[param]
        if not state:
            start(state, param, "square_avg", "acc_delta")
        count_step(state["step"])
        adadelta_step(
            param,
            grad,
            (state["square_avg"], state["acc_delta"]),
            number(group["lr"]),
            number(group["rho"]),
            number(group["eps"]),
            number(group["weight_decay"]),
            group["maximize"],
        )
