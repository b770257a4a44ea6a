"""One step of an optimizer as a pure function: ``new_param, state = adam(param, grad, ...)``.

No input is changed. ``state=None`` starts afresh; to go on, pass the state that the last call
returned, which is a dict like the class's ``state[param]``. The results have no history. The
settings are those of the class of the same name.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .. import _exports
from .._tensor import Tensor
from ._saved_state import copy_for
from ._state import State
from .adam import Adam
from .adamw import AdamW
from .optimizer import Optimizer
from .rmsprop import RMSprop
from .sgd import SGD

__all__ = ["adam", "adamw", "rmsprop", "sgd"]


def sgd(
    param: Tensor,
    grad: Tensor,
    lr: float | Tensor = 1e-3,
    momentum: float = 0,
    dampening: float = 0,
    weight_decay: float = 0,
    nesterov: bool = False,
    *,
    maximize: bool = False,
    state: State | None = None,
) -> tuple[Tensor, State]:
    """One step of ``SGD``.

    Example:
        >>> torch.optim.functional.sgd(torch.ones(1), torch.ones(1), lr=0.5, momentum=0.9)
        (tensor([0.5000]), {'momentum_buffer': tensor([1.])})
    """
    settings = lr, momentum, dampening, weight_decay, nesterov
    return _step(SGD, param, grad, state, settings, maximize)


def adam(
    param: Tensor,
    grad: Tensor,
    lr: float | Tensor = 1e-3,
    betas: tuple[float, float] = (0.9, 0.999),
    eps: float = 1e-8,
    weight_decay: float = 0,
    amsgrad: bool = False,
    *,
    maximize: bool = False,
    state: State | None = None,
) -> tuple[Tensor, State]:
    """One step of ``Adam``.

    Example:
        >>> param, grad, state = torch.ones(1), torch.ones(1), None
        >>> for _ in range(3):
        ...     param, state = torch.optim.functional.adam(param, grad, lr=0.1, state=state)
        >>> param, state["step"]
        (tensor([0.7000]), tensor(3.))
    """
    return _step(Adam, param, grad, state, (lr, betas, eps, weight_decay, amsgrad), maximize)


def adamw(
    param: Tensor,
    grad: Tensor,
    lr: float | Tensor = 1e-3,
    betas: tuple[float, float] = (0.9, 0.999),
    eps: float = 1e-8,
    weight_decay: float = 1e-2,
    amsgrad: bool = False,
    *,
    maximize: bool = False,
    state: State | None = None,
) -> tuple[Tensor, State]:
    """One step of ``AdamW``.

    Example:
        >>> torch.optim.functional.adamw(torch.ones(1), torch.ones(1), lr=0.1)[0]
        tensor([0.8990])
    """
    return _step(AdamW, param, grad, state, (lr, betas, eps, weight_decay, amsgrad), maximize)


def rmsprop(
    param: Tensor,
    grad: Tensor,
    lr: float | Tensor = 1e-2,
    alpha: float = 0.99,
    eps: float = 1e-8,
    weight_decay: float = 0,
    momentum: float = 0,
    centered: bool = False,
    *,
    maximize: bool = False,
    state: State | None = None,
) -> tuple[Tensor, State]:
    """One step of ``RMSprop``.

    Example:
        >>> torch.optim.functional.rmsprop(torch.ones(1), torch.ones(1))[0]
        tensor([0.9000])
    """
    settings = lr, alpha, eps, weight_decay, momentum, centered
    return _step(RMSprop, param, grad, state, settings, maximize)


def _step(
    kind: Callable[..., Optimizer],
    param: Tensor,
    grad: Tensor,
    state: State | None,
    settings: tuple[Any, ...],
    maximize: bool,
) -> tuple[Tensor, State]:
    if not isinstance(param, Tensor) or not isinstance(grad, Tensor):
        raise TypeError(
            f"param and grad must be tensors, not {type(param).__name__} and {type(grad).__name__}"
        )
    if not isinstance(state, dict | None):
        raise TypeError(f"state must be a dict or None, not {type(state).__name__}")
    result = param.detach().clone()
    result.grad = grad.detach()
    optimizer: Any = kind([result], *settings, maximize=maximize)
    optimizer.state[result] = copy_for(result, state or {})
    optimizer._update_all()  # not step(), whose hooks are for optimizers that users hold
    result.grad = None
    return result, optimizer.state[result]


_exports.publish(__name__)
