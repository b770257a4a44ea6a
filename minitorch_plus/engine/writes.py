"""The rules for writing to a tensor in place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..core.arrays import address
from ..core.strides import is_dense, is_expanded
from ..core.thread_state import state
from .link import is_tensor
from .node import Edge
from .view import is_leaf, set_history
from .write_through_view import WriteThroughView

if TYPE_CHECKING:
    from .._tensor import Tensor


def check_history_can_change(target: Tensor, recording: bool) -> None:
    """Refuses a write that autograd could not follow."""
    view = target._view
    base = target if view is None else view.base
    if not recording and not (state.grad_enabled and base._edge is not None):
        return
    if view is not None and view.frozen:
        raise RuntimeError(
            f"a view of shape {list(target.shape)} {view.frozen}, and is being modified inplace "
            "with grad mode enabled; clone it first"
        )
    if base._edge is None and target._edge is None:
        return
    for tensor in (base, target):
        if is_leaf(tensor):
            raise RuntimeError(
                f"{'a' if tensor is target else 'a view of a'} leaf Variable that requires grad "
                f"is being used in an in-place operation (shape {list(tensor.shape)}); "
                "write to it under no_grad(), or to a clone"
            )


def check_memory(target: Tensor, sources: Sequence[Any], uniform: bool = False) -> None:
    """Refuses a write whose outcome would depend on the order of the elements.

    A ``uniform`` write gives every element the same value, so they may share memory.
    """
    array = target._values
    if not getattr(array.flags, "writeable", True):
        raise RuntimeError(f"the memory of this tensor (shape {list(array.shape)}) is read-only")
    if not uniform and is_expanded(array):
        raise RuntimeError(
            "unsupported operation: more than one element of the written-to tensor refers to a "
            f"single memory location (shape {list(array.shape)}, strides {target.stride()}). "
            "Please clone() the tensor before performing the operation."
        )
    storage = target._storage
    if storage is None or uniform:
        return
    for source in sources:
        if source is not target and is_tensor(source) and source._storage is storage:
            if _partly_overlap(array, source._values):
                raise RuntimeError(
                    "unsupported operation: some elements of the input tensor (shape "
                    f"{list(source.shape)}) and the written-to tensor (shape {list(array.shape)}) "
                    "refer to a single memory location. Please clone() the input."
                )


def _partly_overlap(a: Any, b: Any) -> bool:
    if not (a.size and b.size and is_dense(a) and is_dense(b)):
        return False
    gap = address(b) - address(a)
    if gap == 0 and a.nbytes == b.nbytes:
        return bool(a.squeeze().strides != b.squeeze().strides)
    return bool(-b.nbytes < gap < a.nbytes)


def rewrite_history(target: Tensor, edge: Edge) -> None:
    """Makes ``edge`` the history of a tensor that was just written to, and of its base."""
    view = target._view
    if view is None:
        set_history(target, edge)
        return
    base = view.base
    node = WriteThroughView(base._edge, edge, *view.regions(target))
    set_history(base, (node, 0, base._values.shape, base._dtype))
    view.refresh(target)


def mark_written(tensor: Tensor) -> None:
    """Notes a write made straight to the array, so that backward won't use a stale value."""
    tensor._counter[0] += 1
