"""Stochastic gradient descent."""

from __future__ import annotations

from typing import Any

from .._dispatch import is_sparse
from .._ops.optim.steps import sgd_step
from .._tensor import Tensor
from ._checks import check_not_negative
from ._gradients import step_where_given
from ._per_parameter import PerParameterOptimizer
from ._state import Group, buffer, reader
from .optimizer import ParamsT

__all__ = ["SGD"]


class SGD(PerParameterOptimizer):
    r"""Gradient descent, with momentum if you ask for it. It takes sparse gradients.

    .. math::

        b &\gets \mu b + (1 - \tau) \, g \\
        p &\gets p - \gamma b

    The velocity :math:`b` starts as the first gradient. Without momentum, the step is along
    :math:`g` itself.

    Args:
        lr: The learning rate :math:`\gamma`.
        momentum: How much of the velocity :math:`b` each step keeps, :math:`\mu`.
        dampening: The share :math:`\tau` of each gradient that is left out of the velocity.
        weight_decay: This multiple of the parameter is added to the gradient.
        nesterov: Whether to step along :math:`g + \mu b`, which looks ahead.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.SGD([weight], lr=0.1).step()
        >>> weight.detach()
        tensor([0.9500, 1.2000])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-3,
        momentum: float = 0,
        dampening: float = 0,
        weight_decay: float = 0,
        nesterov: bool = False,
        *,
        maximize: bool = False,
        foreach: bool | None = None,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        check_not_negative(lr=lr, momentum=momentum, weight_decay=weight_decay)
        if nesterov and (momentum <= 0 or dampening != 0):
            raise ValueError(
                "Nesterov momentum requires a momentum and zero dampening, "
                f"not {momentum} and {dampening}"
            )
        defaults = {
            "lr": lr,
            "momentum": momentum,
            "dampening": dampening,
            "weight_decay": weight_decay,
            "nesterov": nesterov,
            "maximize": maximize,
            "foreach": foreach,
            "differentiable": differentiable,
            "fused": fused,
        }
        super().__init__(params, defaults)

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        number = reader(group)
        momentum, dampening, velocity = number(group["momentum"]), 0.0, None
        if momentum:
            state = self.state[param]
            velocity = state.get("momentum_buffer")
            if velocity is None:  # the first gradient is taken whole
                velocity = buffer(state, "momentum_buffer", param)
            else:
                dampening = number(group["dampening"])
        sgd_step(
            param,
            grad,
            (velocity,),
            number(group["lr"]),
            momentum,
            dampening,
            number(group["weight_decay"]),
            group["nesterov"],
            group["maximize"],
        )

    def _update_sparse(self, param: Tensor, grad: Tensor, group: Group) -> None:
        number = reader(group)
        if is_sparse(param):
            self._update_entries(param, grad, group)
        elif group["momentum"] or group["weight_decay"]:  # then every element moves
            self._update(param, grad.to_dense(), group)
        else:
            settings = number(group["lr"]), 0.0, 0.0, 0.0, False, group["maximize"]
            step_where_given(sgd_step, param, grad, (None,), *settings)

    def _update_entries(self, param: Tensor, grad: Tensor, group: Group) -> None:
        """The rule in sparse ops, for a parameter that is itself sparse."""
        step, momentum = -grad if group["maximize"] else grad, group["momentum"]
        if group["weight_decay"]:
            step = step + param * group["weight_decay"]
        if momentum:
            state, velocity = self.state[param], step.clone()
            if (old := state.get("momentum_buffer")) is not None:
                velocity = old * momentum + step * (1 - group["dampening"])
            state["momentum_buffer"] = velocity
            step = step + velocity * momentum if group["nesterov"] else velocity
        param.sub_(step * group["lr"])

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for param, own in self.state.items():
            velocity = own.get("momentum_buffer") if isinstance(own, dict) else None
            # PyTorch saves an embedding's as a sparse tensor.
            if velocity is not None and velocity.is_sparse and not param.is_sparse:
                own["momentum_buffer"] = velocity.to_dense()
