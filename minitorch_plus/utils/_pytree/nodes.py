"""The types that count as containers, and how each comes apart."""

from __future__ import annotations

from collections import OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable
from typing import Any

Flatten = Callable[[Any], tuple[list[Any], Any]]
Unflatten = Callable[[Any, Any], Any]


def _items(mapping: dict[Any, Any]) -> tuple[list[Any], Any]:
    return list(mapping.values()), list(mapping)


SUPPORTED_NODES: dict[Any, tuple[Flatten, Unflatten]] = {
    tuple: (lambda node: (list(node), None), lambda values, _: tuple(values)),
    list: (lambda node: (list(node), None), lambda values, _: list(values)),
    deque: (lambda node: (list(node), node.maxlen), deque),
    namedtuple: (lambda node: (list(node), type(node)), lambda values, cls: cls(*values)),
    dict: (_items, lambda values, keys: dict(zip(keys, values, strict=True))),
    OrderedDict: (_items, lambda values, keys: OrderedDict(zip(keys, values, strict=True))),
    defaultdict: (
        lambda node: (list(node.values()), [node.default_factory, list(node)]),
        lambda values, known: defaultdict(known[0], zip(known[1], values, strict=True)),
    ),
}


def register_pytree_node(
    cls: type, flatten_fn: Flatten, unflatten_fn: Unflatten, **serialization_hints: Any
) -> None:
    """Makes a type a container, from ``node -> (children, context)`` and its inverse."""
    if cls in SUPPORTED_NODES:
        raise ValueError(f"{cls} is already registered as a pytree node")
    SUPPORTED_NODES[cls] = flatten_fn, unflatten_fn


def node_type(node: object) -> Any:
    """The key in ``SUPPORTED_NODES`` for a container, or None for a leaf."""
    if type(node) in SUPPORTED_NODES:
        return type(node)
    return namedtuple if isinstance(node, tuple) and hasattr(node, "_fields") else None


def take_apart(kind: Any, node: Any) -> tuple[list[Any], Any]:
    """A container's children, and what else is needed to rebuild it."""
    return SUPPORTED_NODES[kind][0](node)
