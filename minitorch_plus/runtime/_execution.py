"""What a worker thread does with a batch of requests."""

from __future__ import annotations

from collections.abc import Sequence
from threading import get_ident
from typing import Any

from .._core import state
from .._core.device import set_default_device
from .._core.thread_state import ThreadState
from ._batching import join, part
from ._cancellation import Cancellation
from ._request import Request

Outcome = tuple[Any, BaseException | None]


def execute(batch: Sequence[Request], device: str) -> list[Outcome]:
    """Runs the requests as one if that works, and otherwise each alone, to fail alone."""
    if len(batch) > 1:
        output, error = _attempt(batch, device)
        if error is None:
            return [(share, None) for share in output]
    return [_attempt([request], device) for request in batch]


def _attempt(batch: Sequence[Request], device: str) -> Outcome:
    first = batch[0]
    for request in batch:
        request.thread = get_ident()
    try:
        set_default_device(device)
        with Cancellation(batch) as cancellation:
            cancellation.check()
            inputs = first.args if len(batch) == 1 else join(batch)
            output = first.context.run(first.function, *inputs)
        if len(batch) > 1:
            output = part(output, [request.rows for request in batch], first.batch_dim)
        return output, None
    except StopIteration as error:  # which a future can't hold
        failure = RuntimeError("the work raised StopIteration")
        failure.__cause__ = error
        return None, failure
    except BaseException as error:
        return None, error
    finally:
        ThreadState.__init__(state)  # no setting of one request reaches the next
        for request in batch:
            request.thread = None
