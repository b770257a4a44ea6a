"""Adagrad."""

from __future__ import annotations

from typing import Any

from .._dispatch.memory import count_step
from .._ops.optim.steps import adagrad_step
from .._tensor import Tensor
from ._checks import check_not_negative
from ._gradients import step_where_given
from ._per_parameter import PerParameterOptimizer
from ._state import Group, State, as_real, reader, start
from .optimizer import ParamsT

__all__ = ["Adagrad"]


class Adagrad(PerParameterOptimizer):
    r"""Slows each element by the sum of all its squared gradients. It takes sparse gradients.

    .. math::

        s &\gets s + g^2 \\
        p &\gets p - \gamma \, \frac{g}{\sqrt s + \epsilon}

    Args:
        lr: The learning rate :math:`\gamma`.
        lr_decay: After ``t`` steps the rate is divided by ``1 + t * lr_decay``.
        weight_decay: This multiple of the parameter is added to the gradient.
        initial_accumulator_value: Where :math:`s` starts.
        eps: Keeps the denominator away from zero.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.Adagrad([weight], lr=0.1).step()
        >>> weight.detach()
        tensor([0.9000, 1.1000])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-2,
        lr_decay: float = 0,
        weight_decay: float = 0,
        initial_accumulator_value: float = 0,
        eps: float = 1e-10,
        foreach: bool | None = None,
        *,
        maximize: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        check_not_negative(
            lr=lr,
            lr_decay=lr_decay,
            weight_decay=weight_decay,
            initial_accumulator_value=initial_accumulator_value,
            eps=eps,
        )
        defaults = {
            "lr": lr,
            "lr_decay": lr_decay,
            "eps": eps,
            "weight_decay": weight_decay,
            "initial_accumulator_value": initial_accumulator_value,
            "foreach": foreach,
            "maximize": maximize,
            "differentiable": differentiable,
            "fused": fused,
        }
        super().__init__(params, defaults)

    def add_param_group(self, param_group: Group) -> None:
        """Adds parameters with settings of their own, and starts their sums."""
        super().add_param_group(param_group)
        for param in param_group["params"]:
            self._state_of(param, param_group)

    def _state_of(self, param: Tensor, group: Group) -> State:
        state: State = self.state[param]
        if not state:
            start(state, param, "sum")
            as_real(state["sum"])[0].fill_(group["initial_accumulator_value"])
        return state

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        adagrad_step(param, grad, *self._advance(param, group))

    def _update_sparse(self, param: Tensor, grad: Tensor, group: Group) -> None:
        if group["weight_decay"]:
            raise RuntimeError(
                f"weight_decay={group['weight_decay']} is not compatible with sparse gradients"
            )
        step_where_given(adagrad_step, param, grad, *self._advance(param, group))

    def _advance(self, param: Tensor, group: Group) -> tuple[Any, ...]:
        """Counts a step, and gives its buffers and settings."""
        number = reader(group)
        state = self._state_of(param, group)
        lr = number(group["lr"]) / (1 + (count_step(state["step"]) - 1) * number(group["lr_decay"]))
        decay = number(group["weight_decay"])
        return (state["sum"],), lr, number(group["eps"]), decay, group["maximize"]
