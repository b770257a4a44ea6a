"""The node at which a leaf's gradient ends."""

from __future__ import annotations

import threading
import weakref
from typing import TYPE_CHECKING

from ..core.strides import is_dense, is_permuted
from ..core.thread_state import state
from ..kernels.allocation import empty_like
from ..kernels.reference.copying import copy_into
from .layout import is_sparse, visible_array
from .link import wrap
from .node import Edge, Node, next_sequence

if TYPE_CHECKING:
    from .._tensor import Tensor

_FIRST = 1 << 62  # a finished gradient is stored at once, which frees memory early


class AccumulateGrad(Node):
    """Adds to a leaf's ``.grad``. The leaf holds this node, so the node holds the leaf weakly."""

    spent = False  # a transform made the leaf for a call that has returned: no one wants this

    def __init__(self, leaf: Tensor) -> None:
        self._leaf = weakref.ref(leaf)
        self._sequence = _FIRST + next_sequence()
        self._lock = threading.RLock()

    @property
    def variable(self) -> Tensor | None:
        """The leaf, while it exists."""
        return self._leaf()

    def name(self) -> str:
        return "AccumulateGrad"

    def _accumulate(self, grad: Tensor, owned: bool) -> None:
        leaf = self._leaf()
        if leaf is None or leaf._edge is None:
            return
        if type(leaf._edge[0]) is not AccumulateGrad:
            raise RuntimeError(
                f"a leaf variable of shape {list(leaf.shape)} has been moved into the graph "
                "interior: it was overwritten in place after this graph was recorded"
            )
        with self._lock:
            total = leaf._grad
            if total is None:
                leaf._grad = _first_gradient(leaf, grad, owned)
            elif state.grad_enabled or is_sparse(total):
                leaf._grad = grad + total
            else:
                total.add_(grad)
        for hook in list(self._hooks.after_accumulation.values()) if self._hooks else ():
            if hook(leaf) is not None:
                raise RuntimeError("a post-accumulate-grad hook must return None")


def _first_gradient(leaf: Tensor, grad: Tensor, owned: bool) -> Tensor:
    """The gradient in memory of its own, laid out like the leaf."""
    values, like = grad._data, leaf._data
    if state.grad_enabled:
        return grad.clone()
    if owned and values is not None and like is not None:
        if values.flags.c_contiguous and like.flags.c_contiguous:  # the usual case
            return grad
    if is_sparse(grad) or is_sparse(leaf):
        return grad.clone()
    like, values = visible_array(leaf), grad._values
    if owned and grad._data is not None and is_dense(values):
        if values.strides == like.strides or not (is_permuted(values) or is_permuted(like)):
            return grad
    return wrap(copy_into(empty_like(like), values), leaf._device)


def leaf_edge(leaf: Tensor) -> Edge:
    """The edge to a leaf's accumulator, which it keeps for life, with its hooks."""
    if not hasattr(leaf, "_accumulator"):
        leaf._accumulator = AccumulateGrad(leaf)
    return leaf._accumulator, 0, leaf._values.shape, leaf._dtype
