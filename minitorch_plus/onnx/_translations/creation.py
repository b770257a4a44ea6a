"""Factories and random draws."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Spec
from ..._core.dtypes import float32, float64, int64
from ..._dispatch import Tensor, is_tensor
from ..._dispatch.filled import Filled
from ..._ops.creation import from_data
from ..._ops.creation.filled import full
from ..._ops.creation.progression import Progression
from ..._ops.creation.spaced import Spaced
from ..._ops.interop.printing import describe
from ..._ops.random.draw import Draw
from ..._ops.shaping.stack import stack
from .._graph.graph import Graph
from .._graph.value import Value
from .._sizes.symbol import same
from .tables import rewrites, translates


@translates(Filled)
def _filled(op: Filled, y: Spec, graph: Graph, number: Any) -> Value:
    return graph.scalar(number, y.dtype).expand(y.shape)


@translates(Progression)
def _progression(op: Progression, y: Spec, graph: Graph, first: Any, step: Any) -> Any:
    steps: Any = graph.range(y.shape[0])
    if not y.dtype.is_floating_point:
        first, step = math.trunc(first), math.trunc(step)
    steps = steps if same(step, 1) else steps * step
    return steps if same(first, 0) else steps + first


@translates(Spaced)
def _spaced(op: Spaced, y: Spec, *operands: Any) -> Any:
    first, last, base = operands[-3:]
    graph = next(x if type(x) is Graph else x.graph for x in operands if type(x) in (Graph, Value))
    first, last = (graph.scalar(end, float64) for end in (first, last))
    values = first + (last - first) * graph.range(y.size).to(float64) / max(y.size - 1, 1)
    return values if base is None else base**values


@rewrites(from_data.tensor)
def _tensor(data: Any, *, dtype: Any = None, device: Any = None, **hints: bool) -> Any:
    """Joins symbols and tensors, whose values can't be read."""
    if is_tensor(data):
        return NotImplemented
    if isinstance(data, int | float):
        return full((), data, dtype=dtype, device=device)
    parts = [from_data.tensor(part, dtype=dtype, device=device) for part in data]
    numbers = [is_tensor(item) and same(item.numel(), 1) for item in data]
    return stack([x.reshape(()) if one else x for x, one in zip(parts, numbers, strict=True)])


@rewrites(describe)
def _describe(input: Tensor, **options: Any) -> str:
    return f"tensor(..., size={tuple(input.shape)}, dtype={input.dtype})"


@translates(Draw)
def _draw(op: Draw, y: Spec, target: Value, generator: Any, *given: Any, draw: int) -> Any:
    """The runtime has a random stream of its own. ``draw`` keeps two like nodes apart."""
    name, like = op.fill.__name__, target.graph.scalar(0, float32).expand(y.shape)
    if name.startswith("fill_normal"):
        return like.op("RandomNormalLike", name=f"draw_{draw}") * given[1] + given[0]
    uniform = like.op("RandomUniformLike", name=f"draw_{draw}")
    if name == "fill_uniform":
        return uniform * (given[1] - given[0]) + given[0]
    if name.startswith("fill_bernoulli"):
        return uniform < given[0]
    if name == "fill_exponential":
        return -np.log(1 - uniform) / given[0]
    if name == "fill_integers" and given[1] <= 1 << 24:
        return np.minimum((uniform * given[1]).to(int64), given[1] - 1) + given[0]
    raise NotImplementedError
