"""Initial values whose spread follows the layer's size, so that signals keep theirs."""

from __future__ import annotations

import math
import warnings
from typing import TYPE_CHECKING

from ..._tensor import Tensor
from .sampled import normal_, uniform_

if TYPE_CHECKING:
    from ..._ops.random.generator import Generator

_GAINS = {
    **{f"conv{kind}{n}d": 1 for kind in ("", "_transpose") for n in (1, 2, 3)},
    "linear": 1,
    "sigmoid": 1,
    "tanh": 5 / 3,
    "relu": math.sqrt(2),
    "selu": 3 / 4,
}


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    """The factor that makes up for an activation. ``param`` is the slope of ``leaky_relu``.

    Example:
        >>> nn.init.calculate_gain("selu")
        0.75
    """
    if nonlinearity == "leaky_relu":
        slope = 0.01 if param is None else param
        if isinstance(slope, bool) or not isinstance(slope, int | float):
            raise ValueError(f"negative_slope {param} not a valid number")
        return math.sqrt(2 / (1 + slope**2))
    if nonlinearity not in _GAINS:
        raise ValueError(f"Unsupported nonlinearity {nonlinearity}")
    return _GAINS[nonlinearity]


def _calculate_fan_in_and_fan_out(tensor: Tensor) -> tuple[int, int]:
    if tensor.ndim < 2:
        raise ValueError(
            "Fan in and fan out can not be computed for tensor with fewer than 2 dimensions: "
            f"{list(tensor.shape)}"
        )
    outputs, inputs, *window = tensor.shape
    return inputs * math.prod(window), outputs * math.prod(window)


def _calculate_correct_fan(tensor: Tensor, mode: str) -> int:
    if mode.lower() not in ("fan_in", "fan_out"):
        raise ValueError(f"Mode {mode} not supported, please use 'fan_in' or 'fan_out'")
    return _calculate_fan_in_and_fan_out(tensor)[mode.lower() == "fan_out"]


def _xavier_std(tensor: Tensor, gain: float) -> float:
    return gain * math.sqrt(2 / sum(_calculate_fan_in_and_fan_out(tensor)))


def _kaiming_std(tensor: Tensor, a: float, mode: str, nonlinearity: str) -> float:
    if tensor.numel() == 0:
        warnings.warn("Initializing zero-element tensors is a no-op", stacklevel=3)
        return 1.0
    return calculate_gain(nonlinearity, a) / math.sqrt(_calculate_correct_fan(tensor, mode))


def xavier_uniform_(
    tensor: Tensor, gain: float = 1.0, generator: Generator | None = None
) -> Tensor:
    """Draws uniformly, with standard deviation ``gain * sqrt(2 / (fan_in + fan_out))``.

    That keeps the size of both activations and gradients steady through a linear layer.

    Args:
        tensor: A weight ``(out, in, *kernel)``. Its fans are ``in`` and ``out``, each times the
            elements of the kernel.
        gain: A factor for the activation that follows; see ``calculate_gain``.

    Example:
        >>> weight = nn.init.xavier_uniform_(torch.empty(8, 16))
        >>> weight.abs().max().item() <= (6 / (16 + 8)) ** 0.5
        True
    """
    bound = math.sqrt(3) * _xavier_std(tensor, gain)
    return uniform_(tensor, -bound, bound, generator)


def xavier_normal_(tensor: Tensor, gain: float = 1.0, generator: Generator | None = None) -> Tensor:
    """Draws normally, with standard deviation ``gain * sqrt(2 / (fan_in + fan_out))``.

    The arguments are those of ``xavier_uniform_``.

    Example:
        >>> nn.init.xavier_normal_(torch.empty(8, 16)).shape
        torch.Size([8, 16])
    """
    return normal_(tensor, 0.0, _xavier_std(tensor, gain), generator)


def kaiming_uniform_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Generator | None = None,
) -> Tensor:
    r"""Draws uniformly, with standard deviation ``calculate_gain(nonlinearity, a) / sqrt(fan)``.

    The bound is :math:`\sqrt 3` times that. The arguments are those of ``kaiming_normal_``.

    Example:
        >>> weight = nn.init.kaiming_uniform_(torch.empty(8, 24))
        >>> weight.abs().max().item() <= (6 / 24) ** 0.5
        True
    """
    bound = math.sqrt(3) * _kaiming_std(tensor, a, mode, nonlinearity)
    return uniform_(tensor, -bound, bound, generator)


def kaiming_normal_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Generator | None = None,
) -> Tensor:
    r"""Draws normally, with standard deviation ``calculate_gain(nonlinearity, a) / sqrt(fan)``.

    That makes up for what a ReLU cuts off. By default it is :math:`\sqrt{2 / \text{fan\_in}}`.

    Args:
        tensor: A weight ``(out, in, *kernel)``. Its fans are ``in`` and ``out``, each times the
            elements of the kernel.
        a: The slope below zero, for ``"leaky_relu"``.
        mode: ``"fan_in"`` keeps the size of the activations steady, and ``"fan_out"`` that of the
            gradients.
        nonlinearity: The activation that follows, such as ``"relu"``.

    Example:
        >>> conv = nn.Conv2d(3, 8, 3)
        >>> nn.init.kaiming_normal_(conv.weight, mode="fan_out", nonlinearity="relu") is conv.weight
        True
    """
    return normal_(tensor, 0.0, _kaiming_std(tensor, a, mode, nonlinearity), generator)
