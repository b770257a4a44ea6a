"""A way to watch or alter every op of a thread."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

from ..core.thread_state import state

if TYPE_CHECKING:
    from .node import Node
    from .op import Op


class Mode:
    """While it is entered, each op and each step of backward passes through it.

    The innermost mode is called first. Ops that a mode runs itself see only the modes outside it.

    Attributes:
        changes_results: Code that is run again later, as by ``checkpoint``, needs this mode too.
        reads_gradients: ``backward`` must see a dense tensor or None for each input.
    """

    changes_results = False
    reads_gradients = False

    def forward(self, op: Op, inputs: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        """Returns the op's result, normally ``proceed(op, *inputs)``."""
        return proceed(op, *inputs)

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        """Returns the gradients of the node's inputs, normally ``proceed()``."""
        return proceed()

    def __enter__(self) -> Self:
        state.modes += (self,)
        return self

    def __exit__(self, *exception: object) -> None:
        modes = list(state.modes)
        del modes[len(modes) - 1 - modes[::-1].index(self)]
        state.modes = tuple(modes)
