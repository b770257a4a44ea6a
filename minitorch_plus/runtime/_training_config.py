"""How a served model is to be trained."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .. import optim
from .._tensor import Tensor

_OPTIMIZERS = [name for name in dir(optim) if name[0].isupper() and name != "Optimizer"]


class TrainingConfig:
    """A loss, an optimizer and its settings.

    Args:
        loss: Takes the model's output and the target, and gives one number.
        optimizer: The name of a class in ``optim``, in any case, or such a class.
        lr: The learning rate; by default, the optimizer's own.
        max_grad_norm: If given, gradients are scaled down to this norm before each step.
        options: Further arguments of the optimizer, such as ``momentum``.
    """

    def __init__(
        self,
        loss: Callable[..., Tensor],
        optimizer: str | Callable[..., optim.Optimizer] = "sgd",
        lr: float | None = None,
        *,
        max_grad_norm: float | None = None,
        **options: Any,
    ) -> None:
        if not callable(loss) or isinstance(loss, type):
            raise TypeError(f"loss must be a function or a module like nn.MSELoss(), not {loss!r}")
        if max_grad_norm is not None and not max_grad_norm > 0:
            raise ValueError(f"max_grad_norm must be positive, not {max_grad_norm}")
        known = {name.lower(): name for name in _OPTIMIZERS}
        if not callable(optimizer) and str(optimizer).lower() not in known:
            raise ValueError(f"unknown optimizer {optimizer!r}; choose from {', '.join(known)}")
        self.loss, self.optimizer, self.lr = loss, optimizer, lr
        self.max_grad_norm, self.options = max_grad_norm, options

    def _build(self, params: list[Any]) -> optim.Optimizer:
        kind: Any = self.optimizer
        if isinstance(kind, str):
            kind = next(getattr(optim, n) for n in _OPTIMIZERS if n.lower() == kind.lower())
        rate = {} if self.lr is None else {"lr": self.lr}
        optimizer: optim.Optimizer = kind(params, **rate, **self.options)
        return optimizer
