"""The ways in which an op gets into a graph. Each raises ``NotImplementedError`` if it can't."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from ..._dispatch import Primitive, Write

Rule = TypeVar("Rule", bound=Callable[..., Any])
Table = dict[Any, Callable[..., Any]]

TRANSLATIONS: Table = {}
DECOMPOSITIONS: Table = {}
REWRITES: Table = {}
INFERENCES: Table = {}


def _entering(table: Table, keys: tuple[Any, ...]) -> Callable[[Rule], Rule]:
    def enter(rule: Rule) -> Rule:
        table.update(dict.fromkeys(keys, rule))
        return rule

    return enter


def translates(*kinds: type) -> Callable[[Rule], Rule]:
    """A rule from a primitive, its result's spec and its operands' values to its results' values.

    That of a write gives its target's new value. One with no tensor operand gets the graph first.
    """
    return _entering(TRANSLATIONS, kinds)


def decomposes(*kinds: type) -> Callable[[Rule], Rule]:
    """A ``decompose`` for a primitive that has none. ``NotImplemented`` has it translated."""
    return _entering(DECOMPOSITIONS, kinds)


def rewrites(*functions: Callable[..., Any]) -> Callable[[Rule], Rule]:
    """Another body for a public function, whose own fixes sizes. ``NotImplemented`` declines."""
    return _entering(REWRITES, tuple(map(inspect.unwrap, functions)))


def infers(*kinds: type) -> Callable[[Rule], Rule]:
    """An ``infer`` for a primitive whose own fixes sizes."""
    return _entering(INFERENCES, kinds)


def _inherited(table: Table, op: Primitive) -> Callable[..., Any] | None:
    return next((table[kind] for kind in type(op).__mro__ if kind in table), None)


def translation_of(op: Primitive) -> Callable[..., Any]:
    if rule := _inherited(TRANSLATIONS, op):
        return rule
    raise NotImplementedError


def decomposition_of(op: Primitive) -> Callable[..., Any] | None:
    """The table's or, if it has no translation either, the primitive's own."""
    own = type(op).decompose
    if own is Primitive.decompose or isinstance(op, Write) or _inherited(TRANSLATIONS, op):
        return _inherited(DECOMPOSITIONS, op)
    return _inherited(DECOMPOSITIONS, op) or own
