"""The interpreter behind ``detect_anomaly``."""

from __future__ import annotations

import traceback
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from ..._core import state
from ..._dispatch import Interpreter, Primitive, is_sparse
from ..._dispatch.graph.node import Node, next_sequence, nodes_since

_PACKAGE = __name__.partition(".")[0]


class AnomalyWatch(Interpreter):
    """Notes where each node was made, and says so when its backward fails or gives NaN."""

    reads_gradients = True

    def __init__(self, check_nan: bool) -> None:
        self.check_nan = check_nan

    def process(self, op: Primitive, inputs: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        before, result = next_sequence(), proceed(op, *inputs)
        for node in nodes_since(before, result):
            node.metadata["traceback_"] = _callers()
        return result

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        try:
            grads = proceed()
            for index, grad in enumerate(grads) if self.check_nan else ():
                if grad is not None and node.needs(index) and _has_nan(grad):
                    raise RuntimeError(
                        f"Function '{node.name()}' returned nan values in its {index}th output."
                    )
        except Exception as error:
            callers = node.metadata.get("traceback_")
            if callers:
                error.add_note(f"{node.name()} comes from this forward line:\n{callers[-1]}")
            origin = "".join(callers or ["unknown: it ran before detection was turned on"])
            warnings.warn(
                f"Error detected in {node.name()}. Traceback of forward call that caused the "
                f"error:\n{origin}",
                stacklevel=2,
            )
            raise
        return grads


def _has_nan(grad: Any) -> bool:
    return not grad.is_meta and bool((grad._values() if is_sparse(grad) else grad).isnan().any())


def _callers() -> list[str]:
    """The user's part of the stack, outermost first."""
    frames = [
        (frame, line)
        for frame, line in traceback.walk_stack(None)
        if frame.f_globals.get("__name__", "").partition(".")[0] != _PACKAGE
    ]
    return traceback.StackSummary.extract(reversed(frames)).format()


def active_watch() -> AnomalyWatch | None:
    """The one that this thread has, if any."""
    return next(iter(AnomalyWatch.active()), None)


def install(watch: AnomalyWatch | None) -> None:
    """Replaces this thread's watch. It lies outside other modes, to see the ops that they add."""
    others = AnomalyWatch.others()
    state.interpreters = others if watch is None else (watch, *others)


def note_origin(node: Node) -> None:
    """For nodes that are not ops, and so pass through no interpreter."""
    if state.interpreters and active_watch() is not None:
        node.metadata["traceback_"] = _callers()


def is_anomaly_enabled() -> bool:
    """Whether this thread is detecting anomalies."""
    return active_watch() is not None


def is_anomaly_check_nan_enabled() -> bool:
    """Whether anomaly detection, while it is on, takes a NaN for an error."""
    watch = active_watch()
    return watch is None or watch.check_nan
