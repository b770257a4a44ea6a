"""The walk from outputs back to leaves."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import partial
from heapq import heapify, heappop, heappush
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.strides import broadcasts_to
from ..core.thread_state import state
from ..kernels.reference.copying import copy
from ..kernels.reference.elementwise import map_into
from .accumulate_grad import AccumulateGrad
from .layout import is_sparse, unexpanded
from .lazy_gradient import LazyGradient
from .link import wrap
from .node import Edge, Node

if TYPE_CHECKING:
    from .._tensor import Tensor


class BackwardPass:
    """One walk of the graph, newest node first, each once all its gradients have arrived.

    All its state is here and none on the nodes, so walks can nest and threads can share a graph.

    Args:
        targets: If given, only the part of the graph that leads to these edges runs.
        accumulate: Whether leaves receive their gradients in ``.grad``.
    """

    def __init__(
        self,
        retain_graph: bool,
        create_graph: bool,
        targets: Sequence[Edge] | None = None,
        accumulate: bool = True,
    ) -> None:
        self.retain_graph = retain_graph
        self.create_graph = create_graph
        self.accumulate = accumulate
        self.captured: dict[Node, Sequence[Any]] | None = (
            None if targets is None else {edge[0]: () for edge in targets}
        )
        self.needed: set[Node] | None = None
        self.when_finished: list[Callable[[], object]] = []
        self.pending: dict[Node, list[Any]] = {}
        self.owned: set[tuple[Node, int]] = set()  # buffers that no one else refers to
        self.spared: Sequence[Tensor] = ()  # for modes: what the running node may overwrite

    def run(self, roots: Sequence[Edge], seeds: Sequence[Tensor]) -> None:
        """Sends each seed down its edge."""
        outer = state.grad_enabled, state.inference, state.backward_pass
        state.grad_enabled, state.inference, state.backward_pass = self.create_graph, False, self
        try:
            for edge, seed in zip(roots, seeds, strict=True):
                self._deliver(edge, seed, False, None)
            self._walk(_count_consumers(list(self.pending)))
            for callback in self.when_finished:
                callback()
        finally:
            state.grad_enabled, state.inference, state.backward_pass = outer

    def gradient(self, target: Edge) -> Tensor | None:
        """What arrived at one of the targets."""
        assert self.captured is not None
        grads = self.captured[target[0]]
        return grads[target[1]] if grads else None

    def _walk(self, waiting: dict[Node, int]) -> None:
        needed = self.needed = (
            None if self.captured is None else _leading_to(self.captured, waiting)
        )
        ready = [(-node._sequence, node) for node in self.pending if not waiting[node]]
        heapify(ready)
        while ready:
            node = heappop(ready)[1]
            grads = self.pending.pop(node, None) or node._without_gradients()
            if grads is not None and (needed is None or node in needed):
                self._step(node, grads)
            del grads
            for edge in node._edges:
                if edge is not None:
                    earlier = edge[0]
                    waiting[earlier] = left = waiting[earlier] - 1
                    if not left:
                        heappush(ready, (-earlier._sequence, earlier))

    def _step(self, node: Node, grads: Any) -> None:
        hooks, needed = node._hooks, self.needed
        if hooks is not None or node in (self.captured or ()):
            grads = list(map(unexpanded, grads))
        if hooks is not None:
            hooks.run_on_tensors(grads)
        if self.captured is not None and node in self.captured:
            self.captured[node] = grads
            if isinstance(node, AccumulateGrad):
                if not self.accumulate:
                    return
            elif not any(map(node.needs, range(len(node._edges)))):
                return
        if hooks is not None:
            grads = hooks.run_before(grads)
            if all(grad is None for grad in grads) and node._without_gradients() is None:
                return
        if type(node) is AccumulateGrad:
            node._accumulate(grads[0], hooks is None and (node, 0) in self.owned)
            if hooks is not None:
                hooks.run_after((), grads)
            return
        spare = node.reuses_gradient and hooks is None and self._holds_alone(node)
        if hooks is not None or state.modes:
            self.spared = grads if spare else ()
            results, owned = _propagate_observed(node, grads, spare)
            self.spared = ()
        else:
            results, owned = node._propagate_spare(grads) if spare else node._propagate(grads)
        if not self.retain_graph:
            node._release()
        for edge, grad in zip(node._edges, results):  # noqa: B905 (the keyword doubles its cost)
            if edge is not None and grad is not None and (needed is None or edge[0] in needed):
                self._deliver(edge, grad, owned, node)

    def _holds_alone(self, node: Node) -> bool:
        """Whether no one else can see the gradient that a node is about to get."""
        return (node, 0) in self.owned and node not in (self.captured or ())

    def _deliver(self, edge: Edge, grad: Any, owned: bool, sender: Node | None) -> None:
        node, index, shape, dtype = edge
        slots = self.pending.get(node)
        if slots is None:
            slots = self.pending[node] = [None] * node._output_count
        total = slots[index]
        if type(grad) is LazyGradient:
            if total is not None and not is_sparse(total):
                if (node, index) not in self.owned:
                    total = slots[index] = wrap(copy(total._values), total._device)
                    self.owned.add((node, index))
                total._device._context().run(grad.add_to, total._values)
                return
            grad, owned = grad.dense(edge), True
        elif (
            grad._dtype is not dtype
            or (grad._values if grad._data is None else grad._data).shape != shape
        ):
            grad, owned = _conform(grad, edge, sender), False
        if total is None:
            slots[index] = grad
        elif (node, index) in self.owned:
            if grad._data is None or dtype._narrow:
                total.add_(grad)
            elif not shape:  # NumPy is slow to add 0-d arrays in place
                total._data[()] = grad._device._context().run(
                    operator.add, total._data[()], grad._data[()]
                )
            else:  # the buffer is private, so none of an in-place op's checks can fail
                buffer = total._values
                grad._device._context().run(
                    map_into, buffer, np.add, (buffer, grad._data), ("add",)
                )
            return
        else:
            slots[index] = total = grad + total if is_sparse(total) else total + grad
            owned = not self.create_graph and not is_sparse(total)
        if owned:
            self.owned.add((node, index))


def _count_consumers(roots: list[Node]) -> dict[Node, int]:
    """For every node that the roots reach, how many edges lead to it."""
    counts = dict.fromkeys(roots, 0)
    while roots:
        for edge in roots.pop()._edges:
            if edge is not None:
                node = edge[0]
                if node in counts:
                    counts[node] += 1
                else:
                    counts[node] = 1
                    roots.append(node)
    return counts


def _leading_to(targets: dict[Node, Any], reachable: dict[Node, int]) -> set[Node]:
    needed = set(targets)
    for node in sorted(reachable, key=lambda node: node._sequence):
        if any(edge is not None and edge[0] in needed for edge in node._edges):
            needed.add(node)
    return needed


def _propagate_observed(
    node: Node, grads: Sequence[Any], spare: bool
) -> tuple[Sequence[Any], bool]:
    """Runs a node through the active modes and its hooks."""
    hooks, owned = node._hooks, False
    inspected = (hooks and hooks.after) or any(mode.reads_gradients for mode in state.modes)

    def propagate() -> Sequence[Any]:
        nonlocal owned
        results, owned = node._propagate_spare(grads) if spare else node._propagate(grads)
        if not inspected:
            return results
        padded = [*results, *[None] * (len(node._edges) - len(results))]
        return [
            None if edge is None else grad.dense(edge) if type(grad) is LazyGradient else grad
            for edge, grad in zip(node._edges, padded, strict=False)
        ]

    run: Callable[[], Sequence[Any]] = propagate
    for mode in state.modes:
        run = partial(mode.backward, node, run)
    results = run()
    if hooks is not None and hooks.after:
        pairs = zip(node._edges, results, strict=False)
        shown = [g if g is None or e is None else _conform(g, e, node) for e, g in pairs]
        return hooks.run_after(list(map(unexpanded, shown)), grads), False
    return results, owned


def _conform(grad: Tensor, edge: Edge, sender: Node | None) -> Tensor:
    """Undoes, on a gradient, the broadcasting and promotion that its input went through."""
    _, _, shape, dtype = edge
    if grad._values.shape != shape:
        if not broadcasts_to(shape, grad._values.shape):
            raise RuntimeError(
                f"Function {sender.name() if sender else 'backward'} returned an invalid "
                f"gradient: got {list(grad.shape)} but expected a shape compatible with "
                f"{list(shape)}"
            )
        grad = grad.sum_to_size(shape)
    if grad._dtype.is_complex and not dtype.is_complex:
        grad = grad.real
    return grad.to(dtype)
