"""Averaged stochastic gradient descent."""

from __future__ import annotations

from .._dispatch.memory import count_step
from .._tensor import Tensor
from ._checks import check_not_negative
from ._gradients import descend, descent_gradient
from ._per_parameter import PerParameterOptimizer
from ._state import Group, as_real, buffer, reader, scalar
from .optimizer import ParamsT

__all__ = ["ASGD"]


class ASGD(PerParameterOptimizer):
    r"""Gradient descent at a falling rate, which also keeps the mean of the parameter's values.

    :math:`p \gets (1 - \lambda\eta) p - \eta g`, with
    :math:`\eta = \gamma / (1 + \lambda\gamma t)^\alpha`. The mean is ``state[p]["ax"]``.

    Args:
        lr: The learning rate :math:`\gamma`.
        lambd: The decay :math:`\lambda`.
        alpha: The power :math:`\alpha`.
        t0: The step after which averaging starts.
        weight_decay: This multiple of the parameter is added to the gradient.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.ASGD([weight], lr=0.1).step()
        >>> weight.detach()
        tensor([0.9500, 1.2000])
    """

    _scalar_state = ("step", "eta", "mu")

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-2,
        lambd: float = 1e-4,
        alpha: float = 0.75,
        t0: float = 1e6,
        weight_decay: float = 0,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
        capturable: bool = False,
    ) -> None:
        check_not_negative(lr=lr, weight_decay=weight_decay)
        defaults = {
            "lr": lr,
            "lambd": lambd,
            "alpha": alpha,
            "t0": t0,
            "weight_decay": weight_decay,
            "foreach": foreach,
            "maximize": maximize,
            "differentiable": differentiable,
            "capturable": capturable,
        }
        super().__init__(params, defaults)

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        number = reader(group)
        state, lr, lambd = self.state[param], number(group["lr"]), number(group["lambd"])
        if not state:
            state.update(step=scalar(0), eta=scalar(0).fill_(lr), mu=scalar(1))
            buffer(state, "ax", param)
        step, eta = count_step(state["step"]), number(state["eta"])
        param, grad = descent_gradient(param, grad, group)
        descend(param.mul_(1 - lambd * eta), eta, grad)
        as_real(state["ax"])[0].lerp_(param, number(state["mu"]))
        state["eta"].fill_(lr / (1 + lambd * lr * step) ** number(group["alpha"]))
        state["mu"].fill_(1 / max(1, step - group["t0"]))
