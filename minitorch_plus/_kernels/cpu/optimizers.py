"""Optimizer steps in one pass over the parameter, its gradient and its state."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ..._core import Array
from ..._core.strides import is_dense
from .language import (
    Float,
    Int,
    OutStrided,
    Pointer,
    Strided,
    Value,
    constant,
    functions as fn,
    lanes,
    maximum,
    minimum,
    select,
    share,
)
from .launching import floats, task_count
from .runtime.kernel import kernel


def _vectors(task: Value, tasks: Value, size: Value) -> Iterator[tuple[Value, Value | None]]:
    start, stop = share(task, tasks, (size + 15) // 16)
    return lanes(start * 16, minimum(stop * 16, size))


def _descent(param: Value, grad: Value, sign: Value, weight_decay: Value) -> Value:
    return select(weight_decay.equals(0.0), grad * sign, param * weight_decay + grad * sign)


def _blend(average: Pointer, at: Value, mask: Value | None, keep: Value, new_part: Value) -> Value:
    value = average.load(at, mask) * keep + new_part
    average.store(at, value, mask)
    return value


@kernel
def _sgd(
    task: Int, tasks: Int, size: Int, param: OutStrided, grad: Strided, velocity: OutStrided,
    sign: Float, weight_decay: Float, lr: Float, momentum: Float, undamped: Float, *, coasts: bool,
    nesterov: bool,
) -> None:  # fmt: skip
    for at, mask in _vectors(task, tasks, size):
        p = param.load(at, mask)
        g = _descent(p, grad.load(at, mask), sign, weight_decay)
        if coasts:
            v = _blend(velocity, at, mask, momentum, g * undamped)
            g = v * momentum + g if nesterov else v
        param.store(at, p - g * lr, mask)


@kernel
def _adam(
    task: Int, tasks: Int, size: Int, param: OutStrided, grad: Strided, mean: OutStrided,
    square: OutStrided, largest: OutStrided, sign: Float, weight_decay: Float, step_size: Float,
    beta1: Float, rest1: Float, beta2: Float, rest2: Float, inverse_correction: Float, eps: Float,
    shrink: Float, *, amsgrad: bool,
) -> None:  # fmt: skip
    for at, mask in _vectors(task, tasks, size):
        p = param.load(at, mask)
        g = _descent(p, grad.load(at, mask), sign, weight_decay)
        m, v = (
            _blend(mean, at, mask, beta1, g * rest1),
            _blend(square, at, mask, beta2, g * rest2 * g),
        )
        if amsgrad:
            v = select(v.is_nan(), v, maximum(largest.load(at, mask), v))
            largest.store(at, v, mask)
        param.store(at, p * shrink - m * step_size / (fn.sqrt(v) * inverse_correction + eps), mask)


@kernel
def _rmsprop(
    task: Int, tasks: Int, size: Int, param: OutStrided, grad: Strided, square: OutStrided,
    mean: OutStrided, velocity: OutStrided, sign: Float, weight_decay: Float, lr: Float,
    alpha: Float, rest: Float, eps: Float, momentum: Float, *, centred: bool, coasts: bool,
) -> None:  # fmt: skip
    for at, mask in _vectors(task, tasks, size):
        p = param.load(at, mask)
        g = _descent(p, grad.load(at, mask), sign, weight_decay)
        v = _blend(square, at, mask, alpha, g * rest * g)
        if centred:
            m = _blend(mean, at, mask, alpha, g * rest)
            v -= m * m
        update = g / (fn.sqrt(v) + eps)
        param.store(
            at, p - (_blend(velocity, at, mask, momentum, update) if coasts else update) * lr, mask
        )


@kernel
def _adagrad(
    task: Int, tasks: Int, size: Int, param: OutStrided, grad: Strided, total: OutStrided,
    sign: Float, weight_decay: Float, lr: Float, eps: Float,
) -> None:  # fmt: skip
    for at, mask in _vectors(task, tasks, size):
        p = param.load(at, mask)
        g = _descent(p, grad.load(at, mask), sign, weight_decay)
        param.store(
            at, p - g * lr / (fn.sqrt(_blend(total, at, mask, constant(1.0), g * g)) + eps), mask
        )


@kernel
def _adadelta(
    task: Int, tasks: Int, size: Int, param: OutStrided, grad: Strided, square: OutStrided,
    delta_square: OutStrided, sign: Float, weight_decay: Float, lr: Float, rho: Float, rest: Float,
    eps: Float,
) -> None:  # fmt: skip
    for at, mask in _vectors(task, tasks, size):
        p = param.load(at, mask)
        g = _descent(p, grad.load(at, mask), sign, weight_decay)
        v = _blend(square, at, mask, rho, g * rest * g)
        delta = fn.sqrt(delta_square.load(at, mask) + eps) / fn.sqrt(v + eps) * g
        _blend(delta_square, at, mask, rho, delta * rest * delta)
        param.store(at, p - delta * lr, mask)


def _step(
    run: Callable[..., None],
    arrays: tuple[Array, *tuple[Array | None, ...]],
    maximize: bool,
    *numbers: float,
    **constants: bool,
) -> Any:
    """The arrays are walked as flat memory, so they must be dense and laid out alike."""
    param = arrays[0]
    shape, strides, size = param.shape, param.strides, param.size
    if not floats(*arrays) or not is_dense(param):
        return NotImplemented
    for array in arrays:
        if array is not None and (array.strides != strides or array.shape != shape):
            if array.shape != shape or not (array.flags.c_contiguous and param.flags.c_contiguous):
                return NotImplemented
    tasks = task_count(2 * size, size)
    return run(tasks, tasks, size, *arrays, -1.0 if maximize else 1.0, *numbers, **constants)


def sgd_step(
    param: Array, grad: Array, velocity: Array | None, lr: float, momentum: float, dampening: float,
    weight_decay: float, nesterov: bool, maximize: bool,
) -> Any:  # fmt: skip
    arrays, numbers = (param, grad, velocity), (weight_decay, lr, momentum, 1 - dampening)
    return _step(_sgd, arrays, maximize, *numbers, coasts=velocity is not None, nesterov=nesterov)


def adam_step(
    param: Array, grad: Array, mean: Array, square: Array, largest_square: Array | None,
    step_size: float, beta1: float, beta2: float, root_correction: float, eps: float,
    weight_decay: float, shrink: float, maximize: bool,
) -> Any:  # fmt: skip
    arrays, betas = (
        (param, grad, mean, square, largest_square),
        (beta1, 1 - beta1, beta2, 1 - beta2),
    )
    numbers = weight_decay, step_size, *betas, 1 / root_correction, eps, shrink
    return _step(_adam, arrays, maximize, *numbers, amsgrad=largest_square is not None)


def rmsprop_step(
    param: Array, grad: Array, square: Array, mean: Array | None, velocity: Array | None, lr: float,
    alpha: float, eps: float, momentum: float, weight_decay: float, maximize: bool,
) -> Any:  # fmt: skip
    arrays, numbers = (
        (param, grad, square, mean, velocity),
        (weight_decay, lr, alpha, 1 - alpha, eps, momentum),
    )
    return _step(
        _rmsprop, arrays, maximize, *numbers, centred=mean is not None, coasts=velocity is not None
    )


def adagrad_step(
    param: Array,
    grad: Array,
    total: Array,
    lr: float,
    eps: float,
    weight_decay: float,
    maximize: bool,
) -> Any:
    return _step(_adagrad, (param, grad, total), maximize, weight_decay, lr, eps)


def adadelta_step(
    param: Array, grad: Array, square: Array, delta_square: Array, lr: float, rho: float,
    eps: float, weight_decay: float, maximize: bool,
) -> Any:  # fmt: skip
    return _step(
        _adadelta,
        (param, grad, square, delta_square),
        maximize,
        weight_decay,
        lr,
        rho,
        1 - rho,
        eps,
    )
