"""One step of each common optimizer, on one parameter, in place.

All arrays of a call have one shape and one real dtype, and any strides. The
gradient is only read. A buffer that is None turns its feature off. The other arguments are
Python floats and flags.

Each rule is also the formula of its tuned kernels. A differentiable step runs it on tensors, and a
float may then be a tensor too.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array, TensorData
from ..dispatch import tunable
from ..ir import Changing
from ..widening import widened
from .copying import copy_into


@tunable
def apply_rule(
    param: Array, rule: Callable[..., None], others: Sequence[Any], settings: Sequence[Any]
) -> None:
    """Steps a parameter, given its gradient and buffers. Half precision is stepped in float32."""
    arrays = [param, *others]
    wide = list(map(widened, arrays))
    rule(*wide, *settings)
    for index, array in enumerate(arrays if wide[0] is not param else ()):
        if index != 1 and array is not None:  # the gradient has not changed
            copy_into(array, wide[index])


def _functions(param: Any) -> Any:
    """Where ``sqrt`` and ``maximum`` are: NumPy, also for CuPy's arrays, or a tensor's class."""
    return type(param) if isinstance(param, TensorData) else np


def _descent_gradient(param: Array, grad: Array, weight_decay: float, maximize: bool) -> Array:
    if maximize:
        grad = -grad
    return grad + weight_decay * param if weight_decay else grad


def _blend(average: Array, value: Array, keep: float, squared: bool = False) -> None:
    """Advances an exponential moving average. A square is scaled first, lest it overflow."""
    average *= keep
    average += (1 - keep) * value * value if squared else (1 - keep) * value


def sgd_step(
    param: Array,
    grad: Array,
    velocity: Array | None,
    lr: Changing,
    momentum: float,
    dampening: float,
    weight_decay: float,
    nesterov: bool,
    maximize: bool,
) -> None:
    """Gradient descent, with momentum if there is a ``velocity``."""
    grad = _descent_gradient(param, grad, weight_decay, maximize)
    if velocity is not None:
        velocity *= momentum
        velocity += (1 - dampening) * grad if dampening else grad
        grad = grad + momentum * velocity if nesterov else velocity
    param -= lr * grad


def adam_step(
    param: Array,
    grad: Array,
    mean: Array,
    square: Array,
    largest_square: Array | None,
    step_size: Changing,
    beta1: float,
    beta2: float,
    root_correction: Changing,
    eps: float,
    weight_decay: float,
    shrink: Changing,
    maximize: bool,
) -> None:
    """Adam, or AMSGrad if there is a ``largest_square``.

    ``step_size`` is ``lr / (1 - beta1**t)`` and ``root_correction`` is ``sqrt(1 - beta2**t)``.
    ``weight_decay`` joins the gradient; ``shrink``, AdamW's decay, multiplies the parameter.
    """
    xp = _functions(param)
    grad = _descent_gradient(param, grad, weight_decay, maximize)
    param *= shrink
    _blend(mean, grad, beta1)
    _blend(square, grad, beta2, squared=True)
    if largest_square is not None:
        square = largest_square[...] = xp.maximum(largest_square, square)
    param -= step_size * mean / (xp.sqrt(square) / root_correction + eps)


def rmsprop_step(
    param: Array,
    grad: Array,
    square: Array,
    mean: Array | None,
    velocity: Array | None,
    lr: Changing,
    alpha: float,
    eps: float,
    momentum: float,
    weight_decay: float,
    maximize: bool,
) -> None:
    """RMSprop: centred if there is a ``mean``, with momentum if there is a ``velocity``."""
    grad = _descent_gradient(param, grad, weight_decay, maximize)
    _blend(square, grad, alpha, squared=True)
    if mean is not None:
        _blend(mean, grad, alpha)
        square = square - mean * mean
    update = grad / (_functions(param).sqrt(square) + eps)
    if velocity is not None:
        velocity *= momentum
        velocity += update
        update = velocity
    param -= lr * update


def adagrad_step(
    param: Array,
    grad: Array,
    total: Array,
    lr: Changing,
    eps: float,
    weight_decay: float,
    maximize: bool,
) -> None:
    """Adagrad. ``total`` is the sum of all squared gradients so far."""
    grad = _descent_gradient(param, grad, weight_decay, maximize)
    total += grad * grad
    param -= lr * grad / (_functions(param).sqrt(total) + eps)


def adadelta_step(
    param: Array,
    grad: Array,
    square: Array,
    delta_square: Array,
    lr: Changing,
    rho: float,
    eps: float,
    weight_decay: float,
    maximize: bool,
) -> None:
    """Adadelta. The buffers average the squares of the gradients and of the updates."""
    xp = _functions(param)
    grad = _descent_gradient(param, grad, weight_decay, maximize)
    _blend(square, grad, rho, squared=True)
    delta = xp.sqrt(delta_square + eps) / xp.sqrt(square + eps) * grad
    _blend(delta_square, delta, rho, squared=True)
    param -= lr * delta
