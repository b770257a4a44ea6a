"""The rules for writing to a tensor in place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Spec, state
from ..._core.strides import element_strides, is_dense, is_expanded
from ..inference import check_writable
from ..wrapping import Tensor, is_tensor
from .node import Edge
from .view import is_leaf, set_history
from .write_through_view import WriteThroughView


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


def check_distinct(target: Spec) -> None:
    """Refuses to write different values to elements that share memory."""
    if is_expanded(target):
        raise RuntimeError(
            "unsupported operation: more than one element of the written-to tensor refers to a "
            f"single memory location (shape {list(target.shape)}, strides "
            f"{element_strides(target)}). Please clone() the tensor first."
        )


def check_apart(target: Tensor, sources: Sequence[Any], in_step: bool = True) -> None:
    """Refuses a write whose outcome would depend on the order of the elements.

    If each element is read ``in_step`` with its own write, a source may be the target itself.
    """
    storage = target._storage
    for source in sources:
        if source is target:
            clash = not in_step
        elif storage is not None and is_tensor(source) and source._storage is storage:
            clash = _overlap(target._spec, source._spec, source._offset - target._offset, in_step)
        else:
            continue
        if clash:
            raise RuntimeError(
                "unsupported operation: some elements of the input tensor (shape "
                f"{list(source.shape)}) and the written-to tensor (shape {list(target.shape)}) "
                "refer to a single memory location. Please clone() the input."
            )


def _overlap(a: Spec, b: Spec, gap: int, in_step: bool) -> bool:
    if not (a.size and b.size and is_dense(a) and is_dense(b)):
        return False
    if in_step and gap == 0 and a.span == b.span:
        steps = [[s for s, n in zip(x.strides, x.shape, strict=True) if n > 1] for x in (a, b)]
        return steps[0] != steps[1]
    return -b.span < gap < a.span


def rewrite_history(target: Tensor, edge: Edge) -> None:
    """Makes ``edge`` the history of a tensor that was just written to, and of its base."""
    view = target._view
    if view is None:
        set_history(target, edge)
        return
    base = view.base
    node = WriteThroughView(base._edge, edge, *view.regions(target))
    set_history(base, (node, 0, base._spec))
    view.refresh(target)


def mark_written(tensor: Tensor) -> None:
    """Notes a write made straight to the array, so that backward won't use a stale value."""
    check_writable(tensor)
    tensor._counter[0] += 1
