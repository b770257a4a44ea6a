"""A step of the recorded graph."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from ..core.thread_state import state
from .node_hooks import NodeHooks
from .removable_handle import RemovableHandle, add_hook

if TYPE_CHECKING:
    from ..core.arrays import Shape
    from ..core.dtype import dtype

# Where a gradient goes: the node, which of its outputs, and the shape and dtype it must have.
Edge: TypeAlias = "tuple[Node, int, Shape, dtype]"

next_sequence = itertools.count(1).__next__


class Node:
    """Turns the gradients of its outputs into those of its inputs. It is a tensor's ``grad_fn``.

    A node points to earlier nodes and never to its own outputs, so a graph has no cycles and is
    freed as soon as its last tensor is.
    """

    _edges: Sequence[Edge | None] = ()
    _sequence = 0  # later nodes have higher numbers, and run first in backward
    _output_count = 1
    _hooks: NodeHooks | None = None
    reuses_gradient = False

    def _propagate(self, grads: Sequence[Any]) -> tuple[Sequence[Any], bool]:
        """One gradient for each edge, and whether they are new memory that no one else holds."""
        raise NotImplementedError

    def _propagate_spare(self, grads: Sequence[Any]) -> tuple[Sequence[Any], bool]:
        """``_propagate``, if the node ``reuses_gradient`` and no one else holds this one."""
        raise NotImplementedError

    def _without_gradients(self) -> list[Any] | None:
        """What the node runs on if no gradient has reached it; None to skip it."""
        return None

    def _release(self) -> None:
        """Drops what was saved for backward."""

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
        return tuple((None, 0) if edge is None else edge[:2] for edge in self._edges)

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

    def _own_hooks(self) -> NodeHooks:
        if self._hooks is None:
            self._hooks = NodeHooks()
        return self._hooks

    def __repr__(self) -> str:
        return f"<{self.name()} object at {id(self):#x}>"
