"""All that the arithmetic of a backward pass depends on, apart from the values in its arrays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from numpy import ndarray

from .._core import Array, TensorData
from .._core.arrays import address
from .._core.exposure import owner_of
from .._dispatch import OpNode
from .._dispatch.graph.accumulate_grad import AccumulateGrad
from .._dispatch.graph.node import Node

# Bytes. A replay holds the gradients that it has found until its end, and only then adds them.
MOST_TO_ADD = 1 << 26
_NUMBERS = {bool, int, float, complex, type(None)}


def graph_key(nodes: Sequence[Any], seeds: Mapping[Node, Any]) -> tuple[list[Any], list[Any]]:
    """The shape of a graph as a flat list; and the tensors that it starts from or has saved.

    ``LookupError`` means that the user's code would run in the walk, or that the walk would raise.
    """
    places, to_add = dict(zip(nodes, range(len(nodes)), strict=True)), 0
    key, tensors = list[Any](), list[Any]()
    for node, grads in seeds.items():
        key += places[node], *[grad is None for grad in grads]
        tensors += [grad for grad in grads if grad is not None]
    for node in nodes:
        if node._hooks or type(node) is not OpNode:
            if node._hooks or type(node) is not AccumulateGrad:
                raise LookupError(node)
            key.append(getattr(leaf := node.variable, "_spec", None))
            to_add += leaf._spec.span if leaf is not None and leaf._grad is not None else 0
            continue
        key.append(node.plan)
        for edge in node._edges:
            key += (None,) if edge is None else (places[edge[0]], edge[1], edge[2])
        if (inputs := node._inputs) is not None:
            for at in range(0, len(inputs), 2):
                if (value := inputs[at]) is None:
                    pass
                elif (version := inputs[at + 1]) is None:
                    _add_saved(value, key, tensors)
                elif value._counter[0] == version:
                    tensors.append(value)
                else:
                    raise LookupError(node)
        for saved in node._results or ():
            _add_saved(saved, key, tensors)
        if node._outputs:
            key += node._outputs
            tensors += [x for x in node._by_products or () if x is not None]
        key.append(len(tensors))
    if to_add > MOST_TO_ADD:
        raise LookupError(to_add)
    return key, tensors


def _add_saved(saved: Sequence[Any], key: list[Any], tensors: list[Any]) -> None:
    value = saved[0]
    if len(saved) == 2 and type(value) in _NUMBERS:
        key.append(value if type(value) is float and value else repr(value))  # 0.0 is not -0.0
    elif len(saved) == 2 and isinstance(value, TensorData) and value._counter[0] == saved[1]:
        tensors.append(value)
    else:
        raise LookupError(saved)


def arrays_of(tensors: Sequence[Any], key: list[Any]) -> list[Array]:
    """Each of their arrays once. It adds to the key how those lie, and which share memory."""
    slots: dict[int, int] = {}
    firsts: dict[int, Array] = {}  # by owner
    arrays: list[Array] = []
    for x in tensors:
        data = x._data
        key += x._spec, (slot := slots.setdefault(id(data), len(arrays)))
        if slot == len(arrays):
            if type(data) is not ndarray:
                raise LookupError(x._spec)
            arrays.append(data)
            key.append(data.strides)
            if (first := firsts.setdefault(id(owner_of(data)), data)) is not data:
                key.append((slots[id(first)], address(data) - address(first), None))
    return arrays
