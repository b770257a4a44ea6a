"""Adafactor."""

from __future__ import annotations

import math

from .._core.finfo import finfo
from .._dispatch.memory import count_step
from .._tensor import Tensor
from ._checks import check_not_negative
from ._gradients import shrink
from ._per_parameter import PerParameterOptimizer
from ._state import Group, State, buffer, start
from .optimizer import ParamsT

__all__ = ["Adafactor"]


class Adafactor(PerParameterOptimizer):
    r"""Scales the gradient as ``RMSprop`` does, but keeps only row and column means of its square.

    Their outer product :math:`v` stands for the whole, so a matrix needs very little state. With
    :math:`u = g / \sqrt v`, the step is :math:`u / \max(1, \mathrm{RMS}(u) / d)`, times
    :math:`\max(\epsilon_2, \mathrm{RMS}(p)) \min(\gamma, 1 / \sqrt t)`.

    Args:
        lr: The largest relative step :math:`\gamma`.
        beta2_decay: Step ``t`` enters the averages with the weight ``t ** beta2_decay``.
        eps: The floor of :math:`\sqrt v` (None for the dtype's epsilon), and :math:`\epsilon_2`.
        d: The root mean square at which an update is clipped.
        weight_decay: Decays the parameter directly, as in ``AdamW``.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.5, -2.0])
        >>> torch.optim.Adafactor([weight], lr=0.1).step()
        >>> weight.detach()
        tensor([0.9000, 1.1000])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-2,
        beta2_decay: float = -0.8,
        eps: tuple[float | None, float] = (None, 1e-3),
        d: float = 1.0,
        weight_decay: float = 0.0,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
    ) -> None:
        check_not_negative(lr=lr, epsilon1=eps[0] or 0, epsilon2=eps[1], weight_decay=weight_decay)
        if not beta2_decay <= 0:
            raise ValueError(f"beta2_decay should be <= 0 but is: {beta2_decay}")
        if not d >= 1:
            raise ValueError(f"Clipping threshold d should be >= 1 but is: {d}")
        defaults = {
            "lr": lr,
            "beta2_decay": beta2_decay,
            "eps": eps,
            "d": d,
            "weight_decay": weight_decay,
            "foreach": foreach,
            "maximize": maximize,
        }
        super().__init__(params, defaults)

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        if param.is_complex():
            raise RuntimeError(f"Adafactor does not support complex parameters ({param.dtype})")
        state, (floor, smallest_scale) = self.state[param], group["eps"]
        if not state:
            start(state, param)
        if floor is None:
            floor = finfo(param.dtype).eps
        step = count_step(state["step"])
        size = max(smallest_scale, _rms(param)) * min(float(group["lr"]), step**-0.5)
        shrink(param, group)
        variance = _variance(state, grad, step ** group["beta2_decay"], floor)
        update = variance.clamp(min=floor * floor).rsqrt_().mul_(grad)
        size /= max(1.0, _rms(update) / group["d"])
        param.add_(update, alpha=size if group["maximize"] else -size)


def _rms(tensor: Tensor) -> float:
    return float(tensor.norm()) / math.sqrt(tensor.numel() or 1)


def _variance(state: State, grad: Tensor, weight: float, floor: float) -> Tensor:
    """Advances the averages of the squared gradient, and estimates it from them."""
    square = grad * grad
    if grad.dim() < 2:
        return buffer(state, "variance", grad).lerp_(square, weight)
    by_row, by_column = square.mean(-1, keepdim=True), square.mean(-2, keepdim=True)
    rows = buffer(state, "row_var", by_row).lerp_(by_row, weight)
    columns = buffer(state, "col_var", by_column).lerp_(by_column, weight)
    return (rows * columns).div_(rows.mean(-2, keepdim=True).clamp(min=floor))
