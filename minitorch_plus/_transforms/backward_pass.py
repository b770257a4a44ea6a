"""The walk from outputs back to leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

from .._core import SPARSE, Spec, state
from .._core.strides import broadcasts_to, is_dense, is_expanded
from .._dispatch import LazyGradient, Tensor, bind, is_sparse
from .._dispatch.deferring import regions
from .._dispatch.filled import Filled
from .._dispatch.graph.accumulate_grad import AccumulateGrad, first_gradient
from .._dispatch.graph.node import Edge, Node
from .._dispatch.interpreter import existing
from .._dispatch.total import Total
from .._kernels.pending import catch_up, run_ahead
from .stream_relay import StreamRelay

_TOTAL, _AS_IT_IS = Total(), nullcontext()
SMALL = 1 << 10  # elements, up to which a gradient's memory is not worth reusing
MOST_TERMS = 16


class BackwardPass:
    """One walk of the graph, newest node first, so that each finds all its gradients waiting.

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
        self.spared: Node | None = None  # the running node, if it may overwrite its gradient
        # A gradient or None for each output of a node. If it has one, small terms may follow.
        self._waiting: dict[Node, list[Any]] = {}
        self._owned: set[tuple[Node, int]] = set()  # the waiting gradients that no one else holds

    def run(self, roots: Sequence[Edge], seeds: Sequence[Tensor]) -> None:
        """Sends each seed down its edge."""
        outer = state.grad_enabled, state.inference, state.backward_pass
        state.grad_enabled, state.inference, state.backward_pass = self.create_graph, False, self
        is_outermost = run_ahead()
        try:
            for edge, seed in zip(roots, seeds, strict=True):
                self._add(edge, seed, None)
            self.nodes = _newest_first([edge[0] for edge in roots])
            if self.captured:
                self.needed = _leading_to(self.captured, self.nodes)
            steps = (
                self.nodes if self.needed is None else filter(self.needed.__contains__, self.nodes)
            )
            compiled = state.recorder or (regions and any(node._compiled for node in self.nodes))
            with regions[0]() if compiled else _AS_IT_IS as recorder:
                if recorder and (found := recorder.replays.gradients(self)) is not None:
                    self._waiting = {leaf: [grad] for leaf, grad in found.items()}
                    self._owned = {(leaf, 0) for leaf in found}
                    steps = iter(found)
                if Node._streams is None:
                    self._walk(steps)
                else:
                    with StreamRelay() as relay:
                        self._walk(relay.follow(steps))
            for callback in self.when_finished:
                callback()
        finally:
            state.grad_enabled, state.inference, state.backward_pass = outer
            if is_outermost:
                catch_up()

    def reaches(self, node: Node | None) -> bool:
        """Whether the node is on this walk, once that has started."""
        return node in (self.nodes if self.needed is None else self.needed)

    def gradient(self, target: Edge) -> Tensor | None:
        """What arrived at one of the targets."""
        assert self.captured is not None
        grads = self.captured[target[0]]
        return grads[target[1]] if grads else None

    def seeds(self) -> dict[Node, list[Any]]:
        """What waits at the roots, before the walk. None of it will be overwritten."""
        self._owned.clear()
        return self._waiting

    def up_to_the_leaves(self) -> dict[Node, Tensor]:
        """Runs all other nodes, and gives each leaf's gradient in memory of its own."""
        self._walk(node for node in self.nodes if type(node) is not AccumulateGrad)
        found = {}
        for leaf in filter(self._waiting.__contains__, self.nodes):
            terms, like = self._waiting.pop(leaf), leaf._output_spec(0)
            if like is not None:
                grad = bind(_TOTAL, *terms) if terms[1:] else terms[0]
                found[leaf] = first_gradient(like, grad, len(terms) > 1 or (leaf, 0) in self._owned)
        return found

    def _walk(self, nodes: Iterable[Node]) -> None:
        waiting, owned, captured = self._waiting, self._owned, self.captured or ()
        needed = self.needed
        for node in nodes:
            grads: Any = waiting.pop(node, None)
            self.spared = None
            if grads is not None and node._output_count == 1:
                if len(grads) > 1:
                    grads, self.spared = [bind(_TOTAL, *grads)], None if self.create_graph else node
                elif owned and (node, 0) in owned:
                    self.spared = node
            if node._hooks or node in captured or (existing and state.interpreters) or not grads:
                results, private = self._step_watched(node, grads)
            else:
                results, private = node._propagate(grads), node._of_primitive
                if not self.retain_graph:
                    node._release()
            at, count = -1, len(results)
            for edge in node._edges:
                at += 1
                if edge is None or at >= count or (grad := results[at]) is None:
                    continue
                earlier, index, spec = edge
                if needed is not None and earlier not in needed:
                    continue
                plain = grad._spec is (spec.plain or spec)
                if plain and spec.size <= SMALL and earlier._output_count == 1:
                    if (terms := waiting.get(earlier)) is not None:
                        terms.append(grad)
                        if len(terms) == MOST_TERMS:
                            terms[:] = (bind(_TOTAL, *terms),)
                        continue
                    if type(earlier) is not AccumulateGrad:  # which would have to copy it
                        waiting[earlier] = [grad]
                        continue
                if self._add(edge, grad, node) and private:
                    if self._is_private(grad, results, grads):
                        owned.add((earlier, index))
            grad = grads = results = terms = None

    def _step_watched(self, node: Node, grads: Any) -> tuple[Any, bool]:
        """Runs a node that hooks, interpreters or the caller see, or that no gradient reached."""
        hooks, captured = node._hooks, self.captured is not None and node in self.captured
        grads = grads or node._without_gradients()
        if grads is None:
            return (), False
        if hooks is not None or captured:
            grads, self.spared = list(map(unexpanded, grads)), None
        if hooks is not None:
            hooks.run_on_tensors(grads)
        if self.captured is not None and captured:
            self.captured[node] = grads
            if isinstance(node, AccumulateGrad):
                if not self.accumulate:
                    return (), False
            elif not any(map(node.needs, range(len(node._edges)))):
                if hooks is not None and self.accumulate:
                    hooks.run_before(grads)
                return (), False
        if hooks is not None:
            grads = hooks.run_before(grads)
            if all(grad is None for grad in grads) and node._without_gradients() is None:
                return (), False
        if type(node) is AccumulateGrad:
            node._propagate(grads)
            return hooks.run_after((), grads) if hooks is not None else (), False
        results = _propagate_observed(node, grads)
        if not self.retain_graph:
            node._release()
        return results, node._of_primitive and hooks is None and not captured

    def _add(self, edge: Edge, grad: Any, sender: Node | None) -> bool:
        """Adds a gradient to those that wait at a node. True if this very tensor now waits."""
        node, index, spec = edge
        if (slots := self._waiting.get(node)) is None:
            slots = self._waiting[node] = [None] * node._output_count
        total, given, place = slots[index], grad, (node, index)
        if type(grad) is LazyGradient:
            if total is not None and not (self.create_graph or is_sparse(total)):
                if place not in self._owned:
                    total = slots[index] = total.clone()
                    self._owned.add(place)
                grad.add_to(total)
                return False
            grad = dense(grad, spec)
        elif grad._spec is not spec and (grad._dtype, grad._spec.shape) != (spec.dtype, spec.shape):
            grad = conform(grad, spec, sender)
        if total is not None:
            if place in self._owned:
                total.add_(grad)
                return False
            grad = grad + total if is_sparse(total) else total + grad
        slots[index] = grad
        if grad is not given and self._is_private(grad, (grad, None), ()):
            self._owned.add(place)
        return grad is given

    def _is_private(self, grad: Tensor, results: Sequence[Any], given: Sequence[Any]) -> bool:
        """Whether no one else can see a gradient that a primitive's ``vjp`` returned."""
        spec, storage = grad._spec, grad._storage
        if self.create_graph or spec.form == SPARSE:
            return False
        if self.spared and len(results) == 1:  # at most a view of what was private before
            return storage is None or (is_dense(spec) and not spec.flip)
        if storage is not None and (grad._view is not None or len(storage.users) > 1):
            return False
        return [*map(id, results), *map(id, given)].count(id(grad)) == 1


def dense(grad: LazyGradient, spec: Spec) -> Tensor:
    """The tensor that a lazy gradient stands for."""
    total = bind(Filled(spec.like()), 0)
    grad.add_to(total)
    return total


def unexpanded(grad: Any) -> Any:
    """A gradient, or None, for the user's code, which may write to single elements of it.

    Within a backward pass, that of a sum or a mean stays one element with strides of zero.
    """
    return grad.contiguous() if grad is not None and is_expanded(grad._spec) else grad


def _newest_first(roots: list[Node]) -> list[Node]:
    """All that the roots reach. A leaf comes right after the last node that adds to it."""
    ranks = {root: root._sequence for root in roots}
    nodes = list(ranks)
    for node in nodes:
        below = node._sequence - 1
        for edge in node._edges:
            if edge is not None:
                earlier = edge[0]
                if earlier not in ranks:
                    nodes.append(earlier)
                    ranks[earlier] = rank if (rank := earlier._sequence) < below else below
                elif ranks[earlier] > below:
                    ranks[earlier] = below
    return sorted(nodes, key=ranks.__getitem__)[::-1]


def _leading_to(targets: Iterable[Node], newest_first: list[Node]) -> set[Node]:
    needed = set(targets)
    for node in reversed(newest_first):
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
            None if edge is None else dense(grad, edge[2]) if type(grad) is LazyGradient else grad
            for edge, grad in zip(node._edges, padded, strict=False)
        ]

    run: Callable[[], Sequence[Any]] = propagate
    for interpreter in state.interpreters:
        run = partial(interpreter.backward, node, run)
    results = run()
    if hooks is not None and hooks.after:
        pairs = zip(node._edges, results, strict=False)
        shown = [g if g is None or e is None else conform(g, e[2], node) for e, g in pairs]
        return hooks.run_after(list(map(unexpanded, shown)), grads)
    return results


def conform(grad: Tensor, spec: Spec, sender: Node | None = None) -> Tensor:
    """Undoes, on a gradient, the broadcasting and promotion that its input went through."""
    shape, dtype = spec.shape, spec.dtype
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
