"""Short ways to make containers of one's own classes."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import Any

from .builtin_nodes import with_keys
from .constant_node import ConstantNode
from .keys import GetAttrKey
from .node_def import Context
from .registry import SUPPORTED_NODES, register_pytree_node


def register_dataclass(
    cls: type,
    *,
    field_names: list[str] | None = None,
    drop_field_names: list[str] | None = None,
    serialized_type_name: str | None = None,
) -> None:
    """Makes a class a container of its fields. Those that hold None are part of the structure.

    Args:
        cls: A dataclass, or any class whose constructor takes its fields by name.
        field_names: The children. By default, all that a dataclass's constructor takes.
        drop_field_names: Fields of a dataclass to leave out. They come back as their defaults.
        serialized_type_name: What ``treespec_dumps`` calls the class.
    """
    names = _children_of(cls, field_names, drop_field_names or [])

    def present(node: Any) -> list[str]:
        return [name for name in names if getattr(node, name) is not None]

    def flatten(node: Any) -> tuple[list[Any], Context]:
        held = present(node)
        return [getattr(node, name) for name in held], [held, [n for n in names if n not in held]]

    def unflatten(values: Iterable[Any], context: Context) -> Any:
        held, empty = context
        return cls(**dict(zip(held, values, strict=True)), **dict.fromkeys(empty))

    register_pytree_node(
        cls,
        flatten,
        unflatten,
        serialized_type_name=serialized_type_name,
        flatten_with_keys_fn=with_keys(flatten, lambda node: map(GetAttrKey, present(node))),
    )


def _children_of(cls: type, chosen: list[str] | None, dropped: list[str]) -> list[str]:
    if not dataclasses.is_dataclass(cls):
        if chosen is None:
            raise ValueError(f"{cls} is not a dataclass, so field_names must be specified")
        return chosen
    kept = [f.name for f in dataclasses.fields(cls) if f.init and f.name not in dropped]
    if chosen is not None and set(chosen) != set(kept):
        raise ValueError(f"field_names must be the fields of {cls}, {kept}, but got {chosen}")
    return kept if chosen is None else chosen


def register_constant(cls: type) -> None:
    """Makes a class's instances part of a tree's structure: containers with no children."""
    if getattr(cls, "__eq__") is object.__eq__ or getattr(cls, "__hash__") is None:  # noqa: B009
        raise TypeError(f"a constant must define __eq__ and __hash__, and {cls} does not")
    register_pytree_node(cls, _hold, lambda _, held: held.value, flatten_with_keys_fn=_hold)


def is_constant_class(cls: type) -> bool:
    """Whether a class was given to ``register_constant``."""
    return cls in SUPPORTED_NODES and SUPPORTED_NODES[cls].flatten_fn is _hold


def _hold(value: Any) -> tuple[list[Any], Context]:
    return [], ConstantNode(value)
