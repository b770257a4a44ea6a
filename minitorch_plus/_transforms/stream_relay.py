"""Runs each step of a backward pass on the GPU's stream that ran its forward op."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from .._core.gpu_streams import current_streams, order, use
from .._dispatch.deferring import settle_all
from .._dispatch.graph.accumulate_grad import AccumulateGrad
from .._dispatch.graph.node import Node


def start_noting_streams() -> None:
    """From now on, a new node notes the current streams. Until now, none has paid for that."""

    def noting(cls: type[Node], *args: Any, **options: Any) -> Node:
        node = object.__new__(cls)
        node._streams = current_streams()
        return node

    if Node._streams is None:
        Node._streams = current_streams()  # for the older nodes: all are still the default ones
        Node.__new__ = staticmethod(noting)  # type: ignore[method-assign, assignment]


class StreamRelay:
    """Each stream waits for the one before it, and in the end all wait for the last.

    So the caller finds the gradients ready on its own stream, and no stream reuses memory that
    another is still reading.
    """

    def __enter__(self) -> Self:
        self._callers = self._running = current_streams()
        self._met = [{stream} for stream in self._callers]
        return self

    def follow(self, nodes: Iterable[Node]) -> Iterator[Node]:
        """Yields each node once its streams are current. A leaf takes those that it finds."""
        for node in nodes:
            if node._streams and type(node) is not AccumulateGrad:
                self._pass_to(node._streams)
            yield node

    def __exit__(self, *exception: object) -> None:
        settle_all()
        for gpu, (last, met) in enumerate(zip(self._running, self._met, strict=True)):
            order(gpu, last, met)
            if last != self._callers[gpu]:
                use(gpu, self._callers[gpu])

    def _pass_to(self, streams: Sequence[Any]) -> None:
        for gpu, (running, wanted) in enumerate(zip(self._running, streams, strict=True)):
            if wanted != running:
                settle_all()
                order(gpu, running, [wanted])
                use(gpu, wanted)
                self._met[gpu].add(wanted)
        self._running = list(streams)
