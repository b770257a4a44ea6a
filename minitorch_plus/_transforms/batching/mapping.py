"""``vmap`` for flat lists of tensors whose batch dimension comes first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any, TypeAlias

from ..._dispatch import Tensor, is_tensor
from ..._dispatch.graph.accumulate_grad import AccumulateGrad
from ..._dispatch.graph.node import next_sequence
from ..._dispatch.graph.view import current_edge
from .batching import Batching
from .draws import rewinding
from .join import join
from .running import is_unusual

Function: TypeAlias = Callable[..., Sequence[Any]]


def map_over(
    function: Function,
    batches: Sequence[Tensor],
    randomness: str = "different",
    chunk_size: int | None = None,
    together: bool = True,
) -> list[Any]:
    """The batch of each tensor that ``function(*examples)`` returns. The rest stay as they are.

    Args:
        function: It returns a sequence.
        batches: Tensors of one length.
        randomness: As for ``vmap``.
        chunk_size: The most examples to run at once.
        together: If False, the examples run one after another, on ordinary tensors.
    """
    size, parts = len(batches[0]), list[Sequence[Any]]()
    step = chunk_size or size or 1
    together = (together or not size) and not any(map(is_unusual, batches))
    with rewinding(randomness == "same") as rewind:
        for start in range(0, size or 1, step):
            chunk = batches if step >= size else [batch[start : start + step] for batch in batches]
            parts += _parts(function, chunk, Batching(len(chunk[0]), randomness), together, rewind)
    if len(parts) == 1:
        return list(parts[0])
    return [join(part) if is_tensor(part[0]) else part[0] for part in zip(*parts, strict=True)]


def _parts(
    function: Function, batches: Sequence[Tensor], level: Batching, together: bool, rewind: Any
) -> list[Sequence[Any]]:
    """The results for the whole batch, or else for each example in turn."""
    rows = []
    try:
        if together:
            rewind()
            with level:
                start = next_sequence()
                results = function(*map(level.argument, batches))
                if _needs_own_graphs(level, results, start):
                    level.diverge()
            if not level.diverged:
                return [[level.whole(y) if is_tensor(y) else y for y in results]]
            rows.append(results)
        level.diverged = True
        for example in [*zip(*[batch.unbind() for batch in batches], strict=True)][len(rows) :]:
            rewind()
            with level if level.randomness == "error" else nullcontext():
                rows.append(function(*example))
    finally:
        level.commit()
    return [[y[None] if is_tensor(y) else y for y in row] for row in rows]


def _needs_own_graphs(level: Batching, results: Sequence[Any], start: int) -> bool:
    """Whether an example's history has a step, such as a hook, that the batch's history lacks."""
    edges = [current_edge(y) for y in results if level.batch_of(y) is not None]
    seen = set()
    while edges:
        if (edge := edges.pop()) and (node := edge[0]) not in seen:
            if node._sequence >= start and type(node) is not AccumulateGrad:
                if node._hooks or node._sequence in level.loop_for:
                    return True
                seen.add(node)
                edges += node._edges
    return False
