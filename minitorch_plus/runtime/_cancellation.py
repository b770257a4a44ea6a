"""Stops work between two ops."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

from .._core import state
from .._dispatch import Interpreter, Primitive
from .._dispatch.graph.node import Node
from ..optim import SGD
from ._cancelled import Cancelled
from ._request import Request

_STEP = SGD.step.__code__  # the wrapper that every optimizer's `step` runs in, a user's too


class Cancellation(Interpreter):
    """Raises at the next op, once no one waits for the result and no optimizer is in mid-step."""

    def __init__(self, requests: Sequence[Request]) -> None:
        self.requests = requests

    def check(self) -> None:
        """Raises ``Cancelled`` if the work should stop here."""
        for request in self.requests:
            if not request.cancelled:
                return
        if not in_optimizer_step(sys._getframe()):
            raise Cancelled

    def process(self, op: Primitive, inputs: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        self.check()
        return proceed(op, *inputs)

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        self.check()
        return proceed()


def in_optimizer_step(frame: FrameType | None) -> bool:
    """Whether the frame was called from an optimizer's ``step``."""
    while frame is not None and frame.f_code is not _STEP:
        frame = frame.f_back
    return frame is not None


def stop_if_cancelled() -> None:
    """A point at which this thread's work may stop, although no op runs there."""
    for cancellation in Cancellation.active():
        cancellation.check()


@contextmanager
def uncancellable() -> Iterator[None]:
    """A block that runs to its end once it has begun."""
    stack, state.interpreters = state.interpreters, Cancellation.others()
    try:
        yield
    finally:
        state.interpreters = stack
