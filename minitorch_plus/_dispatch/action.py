"""Primitives that act on tensors themselves, and not on their values."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .._core import state
from .._kernels.pending import pending, wait_for
from .._kernels.steps import note
from .deferring import held_by, make_real, recorders
from .interpreter import interpret
from .primitive import Primitive

Function = TypeVar("Function", bound=Callable[..., Any])


class Action(Primitive):
    """Detaching, resizing, reading a value out. It needs no plan, but interpreters must see it.

    If it ``needs_arrays``, compiled code first runs what it has put off for the operands. If it
    ``needs_values`` too, launches on them that are pending are waited for.
    """

    perform: Callable[..., Any]
    needs_arrays: bool
    needs_values: bool
    differentiable = False

    def name(self) -> str:
        return self.perform.__name__


def bind_action(op: Action, *operands: Any) -> Any:
    """``bind`` for an action."""
    if state.interpreters:
        return interpret(op, operands, bind_action)
    if recorders and op.needs_arrays:
        make_real(operands)
        note(None)  # what follows may depend on values, so a backward pass can't be replayed
    if pending and op.needs_values:
        wait_for(*held_by(operands))
    return op.perform(*operands)


def action(function: Function, needs_arrays: bool = True, needs_values: bool = True) -> Function:
    """Makes a function of positional arguments run as an ``Action``."""
    op = Action(function, needs_arrays, needs_values)

    @functools.wraps(function)
    def bound(*operands: Any) -> Any:
        watched = state.interpreters or recorders or (pending and needs_values)
        return bind_action(op, *operands) if watched else function(*operands)

    return cast(Function, bound)
