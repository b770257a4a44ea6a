"""A step of the recorded graph."""

from __future__ import annotations

import itertools
import sys
from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from ..._core import state
from ..wrapping import is_tensor
from .lazy_gradient import LazyGradient
from .node_hooks import NodeHooks
from .removable_handle import RemovableHandle, add_hook

if TYPE_CHECKING:
    from ..._core import Spec

# Where a gradient goes: the node, which of its outputs, and that output's spec.
Edge: TypeAlias = "tuple[Node, int, Spec]"

next_sequence = itertools.count(2, 2).__next__  # a backward pass ranks leaves in between


class Node:
    """Turns the gradients of its outputs into those of its inputs. It is a tensor's ``grad_fn``.

    A node points to earlier nodes and never to its own outputs, so a graph has no cycles and is
    freed as soon as its last tensor is.
    """

    _edges: Sequence[Edge | None] = ()
    _sequence = 0  # later nodes have higher numbers, and run first in backward
    _output_count = 1
    _hooks: NodeHooks | None = None
    _streams: Sequence[Any] | None = None  # of the GPUs, once a program has used a second one
    _compiled = False  # and so any backward pass through it is compiled too
    _of_primitive = False  # and so keeps no reference to the gradients that it returns

    def _propagate(self, grads: Sequence[Any]) -> Sequence[Any]:
        """One gradient for each edge."""
        raise NotImplementedError

    def _without_gradients(self) -> list[Any] | None:
        """What the node runs on if no gradient has reached it; None to skip it."""
        return None

    def _release(self) -> None:
        """Drops what was saved for backward."""

    def _output_spec(self, index: int) -> Spec | None:
        """What the gradient of an output must be like, if the node knows."""
        return None

    def _shown(self) -> Node:
        """The node, ready for the user, who may tell it by the name of its class."""
        return self

    def _spare(self) -> bool:
        """Whether no one else holds the gradient that the node was given, so it may be reused."""
        running = state.backward_pass
        return running is not None and running.spared is self

    def needs(self, index: int) -> bool:
        """Whether the running backward pass wants the gradient of this input."""
        edge = self._edges[index]
        if edge is None:
            return False
        running = state.backward_pass
        return running is None or running.needed is None or edge[0] in running.needed

    def name(self) -> str:
        """The name shown as a tensor's ``grad_fn``."""
        return f"{type(self).__name__}Backward"

    @property
    def next_functions(self) -> tuple[tuple[Node | None, int], ...]:
        """For each input, the node that made it and which output it was."""
        return tuple((edge[0]._shown(), edge[1]) if edge else (None, 0) for edge in self._edges)

    @cached_property
    def metadata(self) -> dict[Any, Any]:
        """A place for notes on this node."""
        return {}

    def register_prehook(self, hook: Callable[..., Any]) -> RemovableHandle:
        """Calls ``hook(grad_outputs)`` before this node runs; it may return replacements."""
        return add_hook(self._own_hooks().before, hook)

    def register_hook(self, hook: Callable[..., Any]) -> RemovableHandle:
        """Calls ``hook(grad_inputs, grad_outputs)`` afterwards; it may return new inputs."""
        return add_hook(self._own_hooks().after, hook)

    def __call__(self, *grads: Any) -> Any:
        """Runs this step alone, with no hooks: the outputs' gradients in, and the inputs' out."""
        if len(grads) != self._output_count:
            raise TypeError(f"expected {self._output_count} arguments, got {len(grads)} instead")
        found = [*self._propagate(grads), *[None] * len(self._edges)][: len(self._edges)]
        for at, (edge, grad) in enumerate(zip(self._edges, found, strict=True)):
            if edge is None:
                found[at] = None
            elif type(grad) is LazyGradient:
                found[at] = total = grads[0].new_zeros(edge[2].shape)
                grad.add_to(total)
        return found[0] if len(found) == 1 else tuple(found)

    def _own_hooks(self) -> NodeHooks:
        if self._hooks is None:
            self._hooks = NodeHooks()
        return self._hooks

    def __repr__(self) -> str:
        return f"<{self.name()} object at {id(self):#x}>"

    if sys.platform == "emscripten":

        def __del__(self, waiting: deque[dict[str, Any]] = deque()) -> None:  # noqa: B006
            """Frees a chain of nodes in a loop. Python would recurse, past the browser's stack."""
            waiting.append(vars(self))
            if len(waiting) == 1:  # else a call further out is in this loop
                while waiting:
                    waiting[0].clear()
                    waiting.popleft()


def nodes_since(sequence: int, result: Any) -> list[Node]:
    """The nodes behind an op's result, or results, that are newer than a ``next_sequence()``."""
    tensors = [x for x in (result if type(result) is tuple else (result,)) if is_tensor(x)]
    edges = [x._edge for x in tensors] + [x._view.base._edge for x in tensors if x._view]
    found, now = [], next_sequence()
    while edges:
        if (edge := edges.pop()) and sequence < edge[0]._sequence < now and edge[0] not in found:
            found.append(edge[0])
            edges += edge[0]._edges
    return found
