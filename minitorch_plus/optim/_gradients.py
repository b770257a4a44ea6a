"""The ways of applying a gradient that several optimizers share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .._dispatch import is_tensor
from .._ops.optim.steps import finish_steps
from .._tensor import Tensor
from ._state import Group, as_real, reader


def descent_gradient(param: Tensor, grad: Tensor, group: Group) -> tuple[Tensor, Tensor]:
    """The parameter and the gradient to descend, both as real numbers, after any weight decay."""
    param, grad = as_real(param, -grad if group["maximize"] else grad)
    decay = reader(group)(group.get("weight_decay", 0))
    if decay and group.get("decoupled_weight_decay"):
        shrink(param, group)
    elif decay:
        grad = grad.addcmul(param, decay) if is_tensor(decay) else grad.add(param, alpha=decay)
    return param, grad


def shrink(param: Tensor, group: Group) -> None:
    """Decoupled weight decay."""
    number = reader(group)
    if group["weight_decay"]:
        param.mul_(1 - number(group["lr"]) * number(group["weight_decay"]))


def average_moments(mean: Tensor, square: Tensor, grad: Tensor, beta1: Any, beta2: Any) -> None:
    """Advances the moving averages of the gradient and of its square."""
    mean.lerp_(grad, 1 - beta1)
    if is_tensor(beta2):  # `value` takes only a number
        square.lerp_(grad * grad, 1 - beta2)
    else:
        square.mul_(beta2).addcmul_(grad, grad, value=1 - beta2)


def descend(param: Tensor, size: Any, direction: Tensor, divisor: Tensor | None = None) -> None:
    """Subtracts ``size * direction / divisor``. The size may be a tensor that needs a gradient."""
    if is_tensor(size):
        direction, size = direction * size, 1
    if divisor is None:
        param.add_(direction, alpha=-size)
    else:
        param.addcdiv_(direction, divisor, value=-size)


def step_where_given(
    rule: Callable[..., None],
    param: Tensor,
    grad: Tensor,
    buffers: Sequence[Tensor | None],
    *settings: Any,
) -> None:
    """Applies a fused rule to just the elements that a sparse gradient names."""
    grad = grad.coalesce()
    index = tuple(grad.indices())
    wholes = [param, *buffers]
    parts = [None if whole is None else whole[index] for whole in wholes]
    rule(parts[0], grad.values(), parts[1:], *settings)
    finish_steps()
    for whole, part in zip(wholes, parts, strict=True):
        if whole is not None and part is not None:
            whole[index] = part
