"""Reads and writes the settings of parameter groups, where a rate may be a tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from ..._tensor import Tensor
from ..optimizer import Optimizer

Rate: TypeAlias = Any  # a float, or a tensor of one element


def check_optimizer(optimizer: object) -> None:
    """Refuses anything but an optimizer."""
    if not isinstance(optimizer, Optimizer):
        raise TypeError(f"{type(optimizer).__name__} is not an Optimizer")


def snapshot(rate: Rate) -> Rate:
    """The rate as it is now, safe from later writes."""
    return rate.clone() if isinstance(rate, Tensor) else rate


def rates(optimizer: Optimizer, key: str = "lr") -> list[Rate]:
    """A snapshot of one setting of each group."""
    return [snapshot(group[key]) for group in optimizer.param_groups]


def set_rate(group: dict[str, Any], rate: Rate) -> None:
    """Changes a group's learning rate. One that is a tensor stays the same tensor."""
    if isinstance(group["lr"], Tensor):
        group["lr"].fill_(float(rate))
    else:
        group["lr"] = rate


def per_group(optimizer: Optimizer, name: str, given: Any) -> list[Any]:
    """A value for each group, from a list of them or from one for all."""
    count = len(optimizer.param_groups)
    if not isinstance(given, list | tuple):
        return [snapshot(given) for _ in range(count)]
    if len(given) != count:
        raise ValueError(f"{name} must have {count} values, one per group, but has {len(given)}")
    return [snapshot(value) for value in given]


def momentum_is_beta1(optimizer: Optimizer) -> bool:
    """Whether the optimizer's momentum is the first of its ``betas``. It must have one."""
    if "momentum" not in optimizer.defaults and "betas" not in optimizer.defaults:
        raise ValueError(
            f"cycle_momentum=True needs an optimizer with momentum or betas, "
            f"which {type(optimizer).__name__} lacks"
        )
    return "betas" in optimizer.defaults


def set_momentums(optimizer: Optimizer, momentums: Sequence[float], as_beta1: bool) -> None:
    """Changes the momentum of each group."""
    for group, momentum in zip(optimizer.param_groups, momentums, strict=True):
        if as_beta1:
            group["betas"] = (momentum, *group["betas"][1:])
        else:
            group["momentum"] = momentum
