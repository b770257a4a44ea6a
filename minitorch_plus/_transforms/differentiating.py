"""The mode in which a function is differentiated, whichever its caller is in."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .._core import state


@contextmanager
def differentiating(record: bool = True) -> Iterator[None]:
    """A context or decorator that suspends inference mode, and lets ops save inference tensors."""
    outer = state.grad_enabled, state.inference, state.transforming
    state.grad_enabled, state.inference, state.transforming = record, False, True
    try:
        yield
    finally:
        state.grad_enabled, state.inference, state.transforming = outer
