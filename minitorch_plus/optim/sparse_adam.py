"""Adam for sparse gradients."""

from __future__ import annotations

import math

from .._ops.optim.steps import adam_step
from .._tensor import Tensor
from ._checks import check_not_negative, checked_betas
from ._gradients import step_where_given
from ._per_parameter import PerParameterOptimizer
from ._state import Group, buffer
from .optimizer import ParamsT

__all__ = ["SparseAdam"]


class SparseAdam(PerParameterOptimizer):
    r"""``Adam`` on only the elements that a sparse gradient names; the rest keep their averages.

    It suits an ``Embedding`` with ``sparse=True``. :math:`\epsilon` is added to :math:`\sqrt v`
    before the correction, not after it.

    For those elements,
    :math:`p \gets p - \gamma \sqrt{1 - \beta_2^t} \, \hat m / (\sqrt v + \epsilon)`.

    Args:
        lr: The learning rate :math:`\gamma`.
        betas: How much of the averages :math:`m` and :math:`v` each step keeps.
        eps: Keeps the denominator away from zero.

    Example:
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([0.0, -2.0]).to_sparse()
        >>> torch.optim.SparseAdam([weight], lr=0.1).step()
        >>> weight.detach()
        tensor([1.0000, 1.1000])
    """

    _scalar_state = ()  # its step count is an int

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-3,
        betas: tuple[float | Tensor, float | Tensor] = (0.9, 0.999),
        eps: float = 1e-8,
        maximize: bool = False,
    ) -> None:
        check_not_negative(lr=lr, eps=eps)
        if not lr or not eps:
            raise ValueError(
                f"Invalid learning rate or epsilon value: {lr} and {eps} must be above 0"
            )
        defaults = {
            "lr": lr,
            "betas": checked_betas(betas),
            "eps": eps,
            "maximize": maximize,
        }
        super().__init__(params, defaults)

    def _check_parameter(self, param: Tensor) -> None:
        if param.is_sparse or param.is_complex():
            raise ValueError(
                f"SparseAdam requires dense, real parameters, not {param.layout} of {param.dtype}"
            )

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        raise RuntimeError(
            "SparseAdam does not support dense gradients (a parameter of shape "
            f"{list(param.shape)} has one); use Adam"
        )

    def _update_sparse(self, param: Tensor, grad: Tensor, group: Group) -> None:
        state = self.state[param]
        step = state["step"] = state.get("step", 0) + 1
        beta1, beta2 = map(float, group["betas"])
        size = float(group["lr"]) * math.sqrt(1 - beta2 ** int(step)) / (1 - beta1 ** int(step))
        buffers = buffer(state, "exp_avg", param), buffer(state, "exp_avg_sq", param), None
        settings = size, beta1, beta2, 1.0, float(group["eps"]), 0.0, 1.0, group["maximize"]
        step_where_given(adam_step, param, grad, buffers, *settings)
