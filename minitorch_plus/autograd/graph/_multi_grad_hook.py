"""One hook on several tensors."""

from __future__ import annotations

import weakref
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..._core import state
from ..._dispatch import Tensor
from ..._dispatch.graph.removable_handle import RemovableHandle
from ..._transforms.backward_pass import BackwardPass
from ._edges import get_gradient_edge


def register_multi_grad_hook(
    tensors: Sequence[Tensor], fn: Callable[[Any], object], *, mode: str = "all"
) -> RemovableHandle:
    """Calls ``fn`` once in each backward pass that reaches any of the tensors.

    Args:
        tensors: They must require a gradient.
        fn: What it returns is ignored.
        mode: With ``"all"``, ``fn`` gets a list of the gradients as soon as the last is there, with
            None for a tensor that gets none. With ``"any"``, it gets just the first to come.

    Example:
        >>> a, b = torch.ones((), requires_grad=True), torch.ones((), requires_grad=True)
        >>> with torch.autograd.graph.register_multi_grad_hook((a, b), print):
        ...     (a * 2).backward()
        [tensor(2.), None]
    """
    if mode not in ("all", "any"):
        raise ValueError(f"Expects mode to be one of ('all', 'any') but got {mode}")
    edges = [get_gradient_edge(x) for x in tensors if mode == "all" or x.requires_grad]
    nodes = [weakref.ref(edge.node) for edge in edges]  # which hold the hooks
    # For each running pass: the gradients so far, and the positions that it has yet to reach.
    progress: weakref.WeakKeyDictionary[BackwardPass, tuple[list[Any], set[int]]]
    progress = weakref.WeakKeyDictionary()

    def finish(grads: list[Any], awaited: set[int]) -> None:
        if awaited:  # their nodes were on the walk, but no gradient came
            fn(grads)

    def arrive(position: int, grad: Tensor) -> None:
        walk = state.backward_pass
        assert walk is not None
        if walk not in progress:
            if mode == "any":
                progress[walk] = [], set()
                fn(grad)
            else:
                reached = {at for at, node in enumerate(nodes) if walk.reaches(node())}
                progress[walk] = [None] * len(nodes), reached
                walk.when_finished.append(partial(finish, *progress[walk]))
        grads, awaited = progress[walk]
        if position in awaited:
            grads[position] = grad
            awaited.remove(position)
            if not awaited:
                fn(grads)

    tables = [edge.node._own_hooks().on_tensor[edge.output_nr] for edge in edges]
    handle = RemovableHandle(OrderedDict(), extra_dict=tables)
    for position, table in enumerate(tables):
        table[handle.id] = partial(_in_turn, table.get(handle.id), partial(arrive, position))
    return handle


def _in_turn(earlier: Any, hook: Callable[[Tensor], None], grad: Tensor) -> None:
    """A tensor that is listed twice has one entry in its table, for both positions."""
    if earlier is not None:
        earlier(grad)
    hook(grad)
