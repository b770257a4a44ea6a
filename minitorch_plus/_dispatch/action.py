"""Primitives that act on tensors themselves, and not on their values."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .._core import state
from .._kernels.steps import note
from .deferring import recorders, settle
from .interpreter import interpret
from .primitive import Primitive

Function = TypeVar("Function", bound=Callable[..., Any])


class Action(Primitive):
    """Detaching, resizing, reading a value out. It needs no plan, but interpreters must see it.

    If it ``needs_memory``, compiled code first runs what it has put off for the operands.
    """

    perform: Callable[..., Any]
    needs_memory: bool
    differentiable = False

    def name(self) -> str:
        return self.perform.__name__


def bind_action(op: Action, *operands: Any) -> Any:
    """``bind`` for an action."""
    if state.interpreters:
        return interpret(op, operands, bind_action)
    if recorders and op.needs_memory:
        settle(operands)
        note(None)  # what follows may depend on values, so a backward pass can't be replayed
    return op.perform(*operands)


def action(function: Function, needs_memory: bool = True) -> Function:
    """Makes a function of positional arguments run as an ``Action``."""
    op = Action(function, needs_memory)

    @functools.wraps(function)
    def bound(*operands: Any) -> Any:
        watched = state.interpreters or recorders
        return bind_action(op, *operands) if watched else function(*operands)

    return cast(Function, bound)
