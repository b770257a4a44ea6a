"""The walk from outputs back to leaves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from heapq import heapify, heappop, heappush
from typing import Any

from .._core import Spec, state
from .._core.spec import SPARSE
from .._core.strides import broadcasts_to, is_dense, is_expanded
from .._dispatch import LazyGradient, Tensor, bind, is_sparse
from .._dispatch.accumulate import Accumulate
from .._dispatch.filled import Filled
from .._dispatch.graph.accumulate_grad import AccumulateGrad
from .._dispatch.graph.node import Edge, Node

_ADD = Accumulate(None)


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
        self.owned: set[int] = set()  # the ids of pending gradients that no one else refers to
        self.spared: Node | None = None  # the running node, if it may overwrite its gradient

    def run(self, roots: Sequence[Edge], seeds: Sequence[Tensor]) -> None:
        """Sends each seed down its edge."""
        outer = state.grad_enabled, state.inference, state.backward_pass
        state.grad_enabled, state.inference, state.backward_pass = self.create_graph, False, self
        try:
            for edge, seed in zip(roots, seeds, strict=True):
                self._deliver(edge, seed, None)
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
        captured, pending = self.captured, self.pending
        needed = self.needed = None if captured is None else _leading_to(captured, waiting)
        ready = [(-node._sequence, node) for node in pending if not waiting[node]]
        heapify(ready)
        while ready:
            node = heappop(ready)[1]
            grads = pending.pop(node, None) or node._without_gradients()
            if grads is not None and (needed is None or node in needed):
                if node._hooks is not None or (captured is not None and node in captured):
                    grads = self._show(node, grads)
                if grads is not None:
                    self._step(node, grads)
            del grads
            for edge in node._edges:
                if edge is not None:
                    earlier = edge[0]
                    waiting[earlier] = left = waiting[earlier] - 1
                    if not left:
                        heappush(ready, (-earlier._sequence, earlier))

    def _show(self, node: Node, grads: Any) -> Any:
        """Gives a node's gradients to hooks and to the caller. None if the node is not to run."""
        self.owned.difference_update(map(id, grads))
        hooks, grads = node._hooks, list(map(unexpanded, grads))
        if hooks is not None:
            hooks.run_on_tensors(grads)
        if self.captured is not None and node in self.captured:
            self.captured[node] = grads
            if isinstance(node, AccumulateGrad):
                if not self.accumulate:
                    return None
            elif not any(map(node.needs, range(len(node._edges)))):
                return None
        if hooks is not None:
            grads = hooks.run_before(grads)
            if all(grad is None for grad in grads) and node._without_gradients() is None:
                return None
        return grads

    def _step(self, node: Node, grads: Any) -> None:
        hooks, needed, owned = node._hooks, self.needed, self.owned
        alone = False
        for grad in grads:
            if id(grad) in owned:
                owned.remove(id(grad))
                alone = len(grads) == 1
        if type(node) is AccumulateGrad:
            node._accumulate(grads[0], alone)
            if hooks is not None:
                hooks.run_after((), grads)
            return
        self.spared = node if alone else None
        if hooks is not None or state.interpreters:
            results = _propagate_observed(node, grads)
        else:
            results = node._propagate(grads)
        if not self.retain_graph:
            node._release()
        private = node._of_primitive and hooks is None and not self.create_graph
        for edge, grad in zip(node._edges, results):  # noqa: B905 (the keyword doubles its cost)
            if edge is not None and grad is not None and (needed is None or edge[0] in needed):
                if self._deliver(edge, grad, node) and private:
                    if _is_private(grad, results, grads, alone):
                        owned.add(id(grad))

    def _deliver(self, edge: Edge, grad: Any, sender: Node | None) -> bool:
        """Adds a gradient to those that wait at a node. True if this very tensor now waits."""
        node, index, spec = edge
        slots = self.pending.get(node)
        if slots is None:
            slots = self.pending[node] = [None] * node._output_count
        total, given = slots[index], grad
        if type(grad) is LazyGradient:
            if total is not None and not (self.create_graph or is_sparse(total)):
                if id(total) not in self.owned:
                    total = slots[index] = total.clone()
                    self.owned.add(id(total))
                grad.add_to(total)
                return False
            grad = _dense(grad, spec)
        elif grad._spec is not spec and (grad._dtype, grad._spec.shape) != (spec.dtype, spec.shape):
            grad = _conform(grad, edge, sender)
        if total is not None:
            if id(total) in self.owned:
                bind(_ADD, total, grad)
                return False
            grad = grad + total if is_sparse(total) else total + grad
        slots[index] = grad
        if grad is not given and not self.create_graph and _is_private(grad, (grad,), (), False):
            self.owned.add(id(grad))
        return grad is given


def _is_private(grad: Tensor, results: Sequence[Any], given: Sequence[Any], alone: bool) -> bool:
    """Whether no one else can see a gradient that a primitive's ``vjp`` returned."""
    spec, storage = grad._spec, grad._storage
    if spec.form == SPARSE:
        return False
    if alone and len(results) == 1:  # at most a view of what was private before
        return storage is None or (is_dense(spec) and not spec.flip)
    if storage is not None and (grad._view is not None or len(storage.users) > 1):
        return False
    uses = 0
    for other in (*results, *given):
        if other is grad:
            uses += 1
    return uses == 1


def _dense(grad: LazyGradient, spec: Spec) -> Tensor:
    total = bind(Filled(spec.like()), 0)
    grad.add_to(total)
    return total


def unexpanded(grad: Any) -> Any:
    """A gradient, or None, for the user's code, which may write to single elements of it.

    Within a backward pass, that of a sum or a mean stays one element with strides of zero.
    """
    return grad.contiguous() if grad is not None and is_expanded(grad._spec) else grad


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


def _propagate_observed(node: Node, grads: Sequence[Any]) -> Sequence[Any]:
    """Runs a node through the interpreters and its hooks."""
    hooks = node._hooks
    inspected = (hooks and hooks.after) or any(i.reads_gradients for i in state.interpreters)

    def propagate() -> Sequence[Any]:
        results = node._propagate(grads)
        if not inspected:
            return results
        padded = [*results, *[None] * (len(node._edges) - len(results))]
        return [
            None if edge is None else _dense(grad, edge[2]) if type(grad) is LazyGradient else grad
            for edge, grad in zip(node._edges, padded, strict=False)
        ]

    run: Callable[[], Sequence[Any]] = propagate
    for interpreter in state.interpreters:
        run = partial(interpreter.backward, node, run)
    results = run()
    if hooks is not None and hooks.after:
        pairs = zip(node._edges, results, strict=False)
        shown = [g if g is None or e is None else _conform(g, e, node) for e, g in pairs]
        return hooks.run_after(list(map(unexpanded, shown)), grads)
    return results


def _conform(grad: Tensor, edge: Edge, sender: Node | None) -> Tensor:
    """Undoes, on a gradient, the broadcasting and promotion that its input went through."""
    shape, dtype = edge[2].shape, edge[2].dtype
    if grad._spec.shape != shape:
        if not broadcasts_to(shape, grad._spec.shape):
            raise RuntimeError(
                f"Function {sender.name() if sender else 'backward'} returned an invalid "
                f"gradient: got {list(grad.shape)} but expected a shape compatible with "
                f"{list(shape)}"
            )
        grad = grad.sum_to_size(shape)
    if grad._dtype.is_complex and not dtype.is_complex:
        grad = grad.real
    return grad.to(dtype)
