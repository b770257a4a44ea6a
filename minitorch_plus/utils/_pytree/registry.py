"""The types that count as containers."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Callable
from typing import Any, TypeAlias

from .node_def import (
    FlattenFn,
    FlattenWithKeysFn,
    FromDumpableContextFn,
    NodeDef,
    ToDumpableContextFn,
    UnflattenFn,
)
from .saved_form import SavedForm

IsLeaf: TypeAlias = Callable[[Any], bool] | None

SUPPORTED_NODES: dict[Any, NodeDef] = {}
SUPPORTED_SERIALIZED_TYPES: dict[Any, SavedForm] = {}
SERIALIZED_TYPE_TO_PYTHON_TYPE: dict[str, Any] = {}


def register_pytree_node(
    cls: Any,
    flatten_fn: FlattenFn,
    unflatten_fn: UnflattenFn,
    *,
    serialized_type_name: str | None = None,
    to_dumpable_context: ToDumpableContextFn | None = None,
    from_dumpable_context: FromDumpableContextFn | None = None,
    flatten_with_keys_fn: FlattenWithKeysFn | None = None,
) -> None:
    """Makes a type a container. Its subclasses stay leaves.

    Args:
        cls: The type.
        flatten_fn: Gives an instance's children, and its context.
        unflatten_fn: Makes an instance from those two.
        serialized_type_name: What ``treespec_dumps`` calls the type.
        to_dumpable_context: Turns a context into something that JSON can hold.
        from_dumpable_context: Turns it back.
        flatten_with_keys_fn: Like ``flatten_fn``, with a key before each child, for paths.
    """
    if cls in SUPPORTED_NODES:
        raise ValueError(f"{cls} is already registered as a pytree node")
    if (to_dumpable_context is None) != (from_dumpable_context is None):
        raise ValueError(f"{cls} needs both to_dumpable_context and from_dumpable_context")
    SUPPORTED_NODES[cls] = NodeDef(cls, flatten_fn, unflatten_fn, flatten_with_keys_fn)
    _remember(SavedForm(cls, serialized_type_name, to_dumpable_context, from_dumpable_context))


def _register_namedtuple(cls: type, *, serialized_type_name: str) -> None:
    """Gives a named tuple, which is a container already, its name for ``treespec_dumps``."""
    _remember(SavedForm(cls, serialized_type_name))


def _deregister_pytree_node(cls: type) -> None:
    """Makes a registered type a leaf again."""
    del SUPPORTED_NODES[cls]
    SERIALIZED_TYPE_TO_PYTHON_TYPE.pop(saved_form(cls).serialized_type_name or "", None)
    del SUPPORTED_SERIALIZED_TYPES[cls]


def _remember(form: SavedForm) -> None:
    SUPPORTED_SERIALIZED_TYPES[form.typ] = form
    if form.serialized_type_name is not None:
        SERIALIZED_TYPE_TO_PYTHON_TYPE[form.serialized_type_name] = form.typ


def saved_form(cls: Any) -> SavedForm:
    return SUPPORTED_SERIALIZED_TYPES.get(cls) or SavedForm(cls, None)


def saved_name(cls: Any) -> str:
    if (name := saved_form(cls).serialized_type_name) is None:
        raise NotImplementedError(f"can't serialize {cls}: register it with a serialized_type_name")
    return name


def saved_type(name: str) -> Any:
    if name not in SERIALIZED_TYPE_TO_PYTHON_TYPE:
        raise NotImplementedError(f"can't deserialize {name!r}: no type is registered by that name")
    return SERIALIZED_TYPE_TO_PYTHON_TYPE[name]


def is_namedtuple_class(cls: object) -> bool:
    """Whether this is a class of named tuples."""
    is_tuple = isinstance(cls, type) and issubclass(cls, tuple)
    return is_tuple and all(hasattr(cls, name) for name in ("_fields", "_make", "_asdict"))


def is_namedtuple_instance(obj: object) -> bool:
    """Whether this is a named tuple."""
    return is_namedtuple_class(type(obj))


def is_namedtuple(obj: object) -> bool:
    """Whether this is a named tuple, or a class of them."""
    return is_namedtuple_class(obj) or is_namedtuple_instance(obj)


def is_structseq_class(cls: object) -> bool:
    """Whether this is a class of C's named tuples, such as ``time.struct_time``."""
    return isinstance(cls, type) and cls.__bases__ == (tuple,) and hasattr(cls, "n_sequence_fields")


def is_structseq_instance(obj: object) -> bool:
    """Whether this is one of C's named tuples."""
    return is_structseq_class(type(obj))


def is_structseq(obj: object) -> bool:
    """Whether this is one of C's named tuples, or a class of them."""
    return is_structseq_class(obj) or is_structseq_instance(obj)


def _get_node_type(tree: object) -> Any:
    """The key under which ``SUPPORTED_NODES`` would have this value's type."""
    kind = type(tree)
    return namedtuple if kind not in SUPPORTED_NODES and is_namedtuple_class(kind) else kind


def definition_of(tree: object, is_leaf: IsLeaf) -> NodeDef | None:
    """How to take a value apart, or None if it is a leaf."""
    if is_leaf is not None and is_leaf(tree):
        return None
    return SUPPORTED_NODES.get(_get_node_type(tree))


def tree_is_leaf(tree: object, is_leaf: IsLeaf = None) -> bool:
    """Whether a value is no container, or ``is_leaf`` says to treat it as none."""
    return definition_of(tree, is_leaf) is None
