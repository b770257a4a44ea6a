"""Keeps a value for backward, and notices if it was overwritten meanwhile."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from ..._core import TensorData, state
from ..inference import check_savable
from ..wrapping import is_tensor, twin

if TYPE_CHECKING:
    from .node import Node

# The value and its version; or a packed value, its unpack hook and the edge to restore.
Saved: TypeAlias = tuple[Any, ...]


def save(value: Any) -> Saved:
    """Saves an input, which may be a tensor, a number or None."""
    if not isinstance(value, TensorData):
        return value, None
    if (version := value._counter[0]) < 0:
        check_savable(value)
    hooks = state.saved_tensor_hooks
    return (value, version) if hooks is None else pack(value, *hooks)


def pack(tensor: Any, pack_hook: Callable[[Any], Any], unpack_hook: Callable[[Any], Any]) -> Saved:
    """Saves a tensor in the form that a hook gives it."""
    version, enabled, state.grad_enabled = tensor._counter[0], state.grad_enabled, False
    try:
        packed = pack_hook(tensor)
    finally:
        state.grad_enabled = enabled
    if tensor._counter[0] != version:
        raise RuntimeError(
            "A saved tensor pack hook is modifying its input in place "
            f"(shape {list(tensor.shape)}); it must work on a copy"
        )
    return packed, unpack_hook, tensor._edge


def restore(saved: Any, node: Node) -> Any:
    """The saved value, as it was."""
    if not saved:
        raise RuntimeError(
            "Trying to backward through the graph a second time (or directly access saved tensors "
            f"after they have already been freed) at {node.name()}. Specify retain_graph=True in "
            "the first call."
        )
    if len(saved) == 3:
        unpacked = saved[1](saved[0])
        if not is_tensor(unpacked):
            raise TypeError(f"an unpack hook must return a Tensor, not {type(unpacked).__name__}")
        if saved[2] is None and not unpacked.requires_grad:
            return unpacked  # with its class and attributes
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
