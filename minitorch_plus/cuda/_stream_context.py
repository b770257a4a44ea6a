"""A stream for the length of a block."""

from __future__ import annotations

from ._stream import Stream


class StreamContext:
    """Makes a stream and its GPU current inside a ``with`` block. None changes nothing."""

    def __init__(self, stream: Stream | None) -> None:
        if not isinstance(stream, Stream | None):
            raise TypeError(f"expected a cuda.Stream or None, but got {stream!r}")
        self.stream = stream

    def __enter__(self) -> None:
        if self.stream is not None:
            self.stream.__enter__()

    def __exit__(self, *exception: object) -> None:
        if self.stream is not None:
            self.stream.__exit__(*exception)


def stream(stream: Stream | None) -> StreamContext:
    """Queues the ops of a ``with`` block on a stream. None changes nothing, and needs no GPU."""
    return StreamContext(stream)
