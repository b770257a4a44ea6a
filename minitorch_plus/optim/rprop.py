"""Resilient backpropagation."""

from __future__ import annotations

from .._dispatch.memory import count_step
from .._tensor import Tensor
from ._checks import check_not_negative
from ._gradients import descent_gradient
from ._per_parameter import PerParameterOptimizer
from ._state import Group, as_real, reader, start
from .optimizer import ParamsT

__all__ = ["Rprop"]


class Rprop(PerParameterOptimizer):
    r"""Moves each element by a step of its own size, against the sign of its gradient.

    A step grows while the sign holds. When the sign flips, it shrinks, and the element rests once.

    With step size :math:`s`, :math:`p \gets p - s \operatorname{sign}(g)`.

    Args:
        lr: The size of the first step.
        etas: The factors by which a step shrinks and grows.
        step_sizes: The smallest and the largest step.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.Rprop([weight], lr=0.1).step()
        >>> weight.detach()
        tensor([0.9000, 1.1000])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-2,
        etas: tuple[float, float] = (0.5, 1.2),
        step_sizes: tuple[float, float] = (1e-6, 50),
        *,
        capturable: bool = False,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        check_not_negative(lr=lr)
        if not 0 < etas[0] < 1 < etas[1]:
            raise ValueError(f"Invalid eta values: {etas}; they must lie in (0, 1) and above 1")
        defaults = {
            "lr": lr,
            "etas": etas,
            "step_sizes": step_sizes,
            "foreach": foreach,
            "maximize": maximize,
            "differentiable": differentiable,
            "capturable": capturable,
        }
        super().__init__(params, defaults)

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        state = self.state[param]
        if not state:
            start(state, param, "prev", "step_size")
            as_real(state["step_size"])[0].fill_(reader(group)(group["lr"]))
        count_step(state["step"])
        param, grad = descent_gradient(param, grad, group)
        previous, size = as_real(state["prev"], state["step_size"])
        agreement, (down, up) = grad * previous, group["etas"]
        flipped = agreement < 0
        size.copy_((size * down).where(flipped, (size * up).where(agreement > 0, size)))
        size.clamp_(*group["step_sizes"])
        previous.copy_(grad).masked_fill_(flipped, 0)
        param.addcmul_(previous.sign(), size, value=-1)
