"""The node at which a leaf's gradient ends."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Sequence
from typing import Any

from ..._core import PLAIN, SPARSE, Spec, state
from ..._core.memory_format import contiguous_format
from ..._core.strides import element_strides
from ..wrapping import Tensor, is_sparse
from .node import Edge, Node, next_sequence

_FIRST = 1 << 62  # a finished gradient is stored at once, which frees memory early


class AccumulateGrad(Node):
    """Adds to a leaf's ``.grad``. The leaf holds this node, so the node holds the leaf weakly."""

    spent = False  # a transform made the leaf for a call that has returned: no one wants this

    def __init__(self, leaf: Tensor) -> None:
        self._leaf = weakref.ref(leaf)
        self._sequence = _FIRST + next_sequence()
        self._output_count = 1  # quicker to read here than from the class
        self._lock = threading.RLock()

    @property
    def variable(self) -> Tensor | None:
        """The leaf, while it exists."""
        return self._leaf()

    def name(self) -> str:
        return "AccumulateGrad"

    def _output_spec(self, index: int) -> Spec | None:
        return getattr(self._leaf(), "_spec", None)

    def _propagate(self, grads: Sequence[Any]) -> Sequence[Any]:
        leaf, (grad,) = self._leaf(), grads
        if leaf is None or leaf._edge is None:
            return ()
        if type(leaf._edge[0]) is not AccumulateGrad:
            raise RuntimeError(
                f"a leaf variable of shape {list(leaf.shape)} has been moved into the graph "
                "interior: it was overwritten in place after this graph was recorded"
            )
        with self._lock:
            total = leaf._grad
            if total is None:
                leaf._grad = first_gradient(leaf._spec, grad, self._spare())
            elif state.grad_enabled or (is_sparse(total) and not is_sparse(grad)):
                leaf._grad = grad + total
            else:
                total.add_(grad)
        for hook in list(self._hooks.after_accumulation.values()) if self._hooks else ():
            if hook(leaf) is not None:
                raise RuntimeError("a post-accumulate-grad hook must return None")
        return ()


def first_gradient(like: Spec, grad: Tensor, owned: bool) -> Tensor:
    """The gradient in memory of its own, laid out like its leaf."""
    spec, storage = grad._spec, grad._storage
    if spec.form == like.form == SPARSE:
        grad = grad.to_sparse(layout=like.layout)
    if state.grad_enabled or SPARSE in (spec.form, like.form):
        return grad.clone()
    if owned and (spec is like or (spec.marked() is spec and spec.strides == like.strides)):
        if spec.form == PLAIN and (storage is None or storage.nbytes == spec.span):
            grad._view = None
            return grad
    if like is like.like():
        return grad.clone(memory_format=contiguous_format)
    return grad.new_empty_strided(like.shape, element_strides(like.copied())).copy_(grad)


def leaf_edge(leaf: Tensor) -> Edge:
    """The edge to a leaf's accumulator, which it keeps for life, with its hooks."""
    if not hasattr(leaf, "_accumulator"):
        leaf._accumulator = AccumulateGrad(leaf)
    return leaf._accumulator, 0, leaf._spec
