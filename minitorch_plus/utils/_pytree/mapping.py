"""Calls a function on the leaves of trees."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from types import UnionType
from typing import Any, TypeAlias

from .flattening import tree_flatten, tree_flatten_with_path, tree_iter
from .registry import IsLeaf

Function: TypeAlias = Callable[..., Any]


def tree_map(func: Function, tree: Any, *rests: Any, is_leaf: IsLeaf = None) -> Any:
    """A tree of ``func(leaf, *what the other trees have in that place)``."""
    leaves, spec = tree_flatten(tree, is_leaf)
    return spec.unflatten(map(func, leaves, *map(spec.flatten_up_to, rests)))


def tree_map_(func: Function, tree: Any, *rests: Any, is_leaf: IsLeaf = None) -> Any:
    """``tree_map`` for its side effects. It returns the tree that it was given."""
    leaves, spec = tree_flatten(tree, is_leaf)
    for arguments in zip(leaves, *map(spec.flatten_up_to, rests), strict=True):
        func(*arguments)
    return tree


def tree_map_with_path(func: Function, tree: Any, *rests: Any, is_leaf: IsLeaf = None) -> Any:
    """``tree_map``, where ``func`` gets the leaf's path first."""
    pairs, spec = tree_flatten_with_path(tree, is_leaf)
    rows = zip(pairs, *map(spec.flatten_up_to, rests), strict=True)
    return spec.unflatten(func(*pair, *others) for pair, *others in rows)


def map_only(kind: Any, /) -> Callable[[Function], Function]:
    """A decorator. The function returns what is not of some types, or fails a test, as it is."""
    chosen = _predicate(kind)
    return lambda func: wraps(func)(lambda leaf: func(leaf) if chosen(leaf) else leaf)


def tree_map_only(kind: Any, /, func: Function, tree: Any, is_leaf: IsLeaf = None) -> Any:
    """``tree_map`` over the leaves of some types, or that a predicate accepts."""
    return tree_map(map_only(kind)(func), tree, is_leaf=is_leaf)


def tree_map_only_(kind: Any, /, func: Function, tree: Any, is_leaf: IsLeaf = None) -> Any:
    """``tree_map_`` over the leaves of some types, or that a predicate accepts."""
    return tree_map_(map_only(kind)(func), tree, is_leaf=is_leaf)


def tree_all(pred: Function, tree: Any, is_leaf: IsLeaf = None) -> bool:
    """Whether a predicate holds for every leaf."""
    return all(map(pred, tree_iter(tree, is_leaf)))


def tree_any(pred: Function, tree: Any, is_leaf: IsLeaf = None) -> bool:
    """Whether a predicate holds for some leaf."""
    return any(map(pred, tree_iter(tree, is_leaf)))


def tree_all_only(kind: Any, /, pred: Function, tree: Any, is_leaf: IsLeaf = None) -> bool:
    """Whether a predicate holds for every leaf of some types."""
    return all(map(pred, filter(_predicate(kind), tree_iter(tree, is_leaf))))


def tree_any_only(kind: Any, /, pred: Function, tree: Any, is_leaf: IsLeaf = None) -> bool:
    """Whether a predicate holds for some leaf of some types."""
    return any(map(pred, filter(_predicate(kind), tree_iter(tree, is_leaf))))


def _predicate(kind: object) -> Function:
    if isinstance(kind, type | tuple | UnionType):
        return lambda leaf: isinstance(leaf, kind)
    if not callable(kind):
        raise TypeError(f"expected a type, a tuple of types or a predicate, not {kind!r}")
    return kind
