"""Checks of an optimizer's settings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._tensor import Tensor

_LABELS = {"lr": "learning rate", "eps": "epsilon value"}


def _number(name: str, value: Any) -> Any:
    if isinstance(value, Tensor):
        if value.numel() != 1:
            raise ValueError(f"Tensor {name} must be 1-element, not of shape {list(value.shape)}")
        return value.item()
    return value


def check_not_negative(**settings: Any) -> None:
    """Each setting is a number, or a tensor of one, that is at least zero."""
    for name, value in settings.items():
        if not _number(name, value) >= 0:
            label = _LABELS.get(name, f"{name} value")
            raise ValueError(f"Invalid {label}: {value}; it must be at least 0")


def checked_betas(betas: Sequence[Any]) -> tuple[Any, ...]:
    """Two decay rates in [0, 1), as a tuple."""
    if len(betas) != 2:
        raise ValueError(f"betas must be two numbers, not {betas!r}")
    for index, beta in enumerate(betas):
        if not 0 <= _number(f"betas[{index}]", beta) < 1:
            raise ValueError(
                f"Invalid beta parameter at index {index}: {beta}; it must be in [0, 1)"
            )
    return tuple(betas)
