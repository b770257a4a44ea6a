"""Keeps a value for backward, and notices if it was overwritten meanwhile."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from ..._core import TensorData, state
from ..wrapping import is_tensor, twin

if TYPE_CHECKING:
    from .node import Node

# The value and its version; or a packed value, its unpack hook and the edge to restore.
Saved: TypeAlias = tuple[Any, ...]


def save(value: Any) -> Saved:
    """Saves an input, which may be a tensor, a number or None."""
    if not isinstance(value, TensorData):
        return value, None
    hooks = state.saved_tensor_hooks
    if hooks is None:
        return value, value._counter[0]
    enabled, state.grad_enabled = state.grad_enabled, False
    try:
        return hooks[0](value), hooks[1], value._edge
    finally:
        state.grad_enabled = enabled


def restore(saved: Any, node: Node) -> Any:
    """The saved value, as it was."""
    if not saved:
        raise RuntimeError(
            f"Trying to backward through the graph a second time: {node.name()} has already "
            "freed what it saved. Pass retain_graph=True to the first call."
        )
    if len(saved) == 3:
        unpacked = saved[1](saved[0])
        if not is_tensor(unpacked):
            raise TypeError(f"an unpack hook must return a Tensor, not {type(unpacked).__name__}")
        tensor = twin(unpacked)
        tensor._edge = saved[2]
        return tensor
    value, version = saved
    if version is not None and value._counter[0] != version:
        raise RuntimeError(
            "one of the variables needed for gradient computation has been modified by an "
            f"inplace operation: {node.name()} saved a {value.dtype} tensor of shape "
            f"{list(value.shape)} at version {version}, and it is now at version "
            f"{value._counter[0]}"
        )
    return value
