"""From a tree to its leaves and its structure, and back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from .keys import KeyPath
from .leaf_spec import LEAF
from .registry import IsLeaf, definition_of, tree_is_leaf
from .tree_spec import TreeSpec


def tree_flatten(tree: Any, is_leaf: IsLeaf = None) -> tuple[list[Any], TreeSpec]:
    """The leaves in order, and the structure that holds them."""
    leaves: list[Any] = []
    return leaves, _collect(tree, is_leaf, leaves)


def _collect(node: Any, is_leaf: IsLeaf, leaves: list[Any]) -> TreeSpec:
    if (kind := definition_of(node, is_leaf)) is None:
        leaves.append(node)
        return LEAF
    children, context = kind.flatten_fn(node)
    return TreeSpec(kind.type, context, [_collect(child, is_leaf, leaves) for child in children])


def tree_unflatten(leaves: Iterable[Any], treespec: TreeSpec) -> Any:
    """The inverse of ``tree_flatten``."""
    return checked(treespec).unflatten(leaves)


def checked(treespec: object) -> TreeSpec:
    if not isinstance(treespec, TreeSpec):
        raise TypeError(f"treespec must be a TreeSpec, not {type(treespec).__name__}")
    return treespec


def tree_iter(tree: Any, is_leaf: IsLeaf = None) -> Iterator[Any]:
    """The leaves, one at a time."""
    if (kind := definition_of(tree, is_leaf)) is None:
        yield tree
        return
    for child in kind.flatten_fn(tree)[0]:
        yield from tree_iter(child, is_leaf)


def tree_leaves(tree: Any, is_leaf: IsLeaf = None) -> list[Any]:
    """The leaves in order."""
    return list(tree_iter(tree, is_leaf))


def arg_tree_leaves(*args: Any, **kwargs: Any) -> list[Any]:
    """The leaves of a call's arguments."""
    return tree_leaves((args, kwargs))


def tree_structure(tree: Any, is_leaf: IsLeaf = None) -> TreeSpec:
    """The structure without its leaves."""
    return tree_flatten(tree, is_leaf)[1]


def tree_leaves_with_path(tree: Any, is_leaf: IsLeaf = None) -> list[tuple[KeyPath, Any]]:
    """The leaves in order, each after the path that leads to it."""
    if (kind := definition_of(tree, is_leaf)) is None:
        return [((), tree)]
    if kind.flatten_with_keys_fn is None:
        raise ValueError(f"{kind.type} has no paths: register it with a flatten_with_keys_fn")
    return [
        ((key, *path), leaf)
        for key, child in kind.flatten_with_keys_fn(tree)[0]
        for path, leaf in tree_leaves_with_path(child, is_leaf)
    ]


def tree_flatten_with_path(
    tree: Any, is_leaf: IsLeaf = None
) -> tuple[list[tuple[KeyPath, Any]], TreeSpec]:
    """``tree_flatten``, with its path before each leaf."""
    return tree_leaves_with_path(tree, is_leaf), tree_structure(tree, is_leaf)


def treespec_leaf() -> TreeSpec:
    """The structure of a leaf."""
    return LEAF


def treespec_tuple(iterable: Iterable[TreeSpec] = (), /) -> TreeSpec:
    """The structure of a tuple of these structures."""
    return TreeSpec(tuple, None, list(map(checked, iterable)))


def treespec_dict(mapping: Any = (), /, **kwargs: TreeSpec) -> TreeSpec:
    """The structure of a dictionary of these structures."""
    children = dict(mapping, **kwargs)
    return TreeSpec(dict, list(children), list(map(checked, children.values())))


def _broadcast_to_and_flatten(
    tree: Any, treespec: TreeSpec, is_leaf: IsLeaf = None
) -> list[Any] | None:
    """A value for each leaf of a structure, from a tree that may stop short. None if it differs."""
    if tree_is_leaf(tree, is_leaf):
        return [tree] * treespec.num_leaves
    values, outline = tree_flatten(tree, is_leaf)
    try:
        parts = outline.flatten_up_to(treespec.unflatten([0] * treespec.num_leaves))
    except ValueError:
        return None
    return [value for value, part in zip(values, parts, strict=True) for _ in tree_iter(part)]
