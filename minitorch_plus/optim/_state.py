"""Makes and reads the state that an optimizer keeps for a parameter."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from .._core.dtypes import float32, float64, get_default_dtype
from .._ops.exports import tensor, view_as_real, zeros_like
from .._tensor import Tensor

Group: TypeAlias = dict[str, Any]
State: TypeAlias = dict[str, Any]


def reader(group: Group) -> Callable[[Any], Any]:
    """What makes a number of a setting. A differentiable step keeps one that needs a gradient."""
    return _keeping_history if group.get("differentiable") else float


def _keeping_history(value: Any) -> Any:
    tracked = isinstance(value, Tensor) and value.requires_grad
    return value.reshape(()).clone() if tracked else float(value)  # a scheduler may overwrite it


def scalar(value: float) -> Tensor:
    """A 0-d tensor on the CPU, in the dtype in which checkpoints hold a step count."""
    kind = float64 if get_default_dtype() is float64 else float32
    return tensor(float(value), dtype=kind, device="cpu")


def start(state: State, param: Tensor, *buffers: str) -> None:
    """Gives a parameter its step count and its buffers, all zero."""
    state["step"] = scalar(0)
    for name in buffers:
        state[name] = zeros_like(param)


def buffer(state: State, name: str, param: Tensor) -> Tensor:
    """A buffer that only some settings need. It starts at zero when first asked for."""
    found: Tensor | None = state.get(name)
    if found is None:
        found = state[name] = zeros_like(param)
    return found


def as_real(*tensors: Tensor) -> list[Tensor]:
    """The tensors, with each complex one viewed as pairs of real numbers."""
    return [view_as_real(each) if each.is_complex() else each for each in tensors]
