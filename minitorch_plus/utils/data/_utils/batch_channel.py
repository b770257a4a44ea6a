"""Moves large batches between processes through a file in memory."""

from __future__ import annotations

import io
import os
import pickle
from multiprocessing.connection import Connection
from typing import Any

from ...._core.dtypes import uint8
from ...._ops.exports import empty
from .batch_pickler import BatchPickler

LARGE = 1 << 15  # bytes; smaller blocks go through the pipe
SLOT = 1 << 38  # bytes between slots; the file is sparse, so the gaps cost nothing


class BatchChannel:
    """Packs a worker's replies into small messages, and unpacks them in the loader.

    Large blocks go into a file that lives in memory and has no name, so the system frees it with
    the last process that holds it, however that ends. Replies take its slots in turn, and reuse
    their pages. The loader copies each one out before it sends another task, so a batch is
    ordinary memory, and holds nothing shared. With no such files, everything is in the message.

    Args:
        slots: The most replies that can be waiting.
    """

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._packed = 0
        try:
            # As a Connection, the descriptor reaches a child under every start method.
            self._file: Any = Connection(os.memfd_create("minitorch_plus batches"))
        except (AttributeError, OSError):
            self._file = None

    def pack(self, reply: Any) -> bytes:
        """The message for a reply."""
        if self._file is not None:
            try:
                message = self._pack_apart(reply)
                self._packed += 1
                return message
            except OSError:  # the file may not grow
                pass
        return pickle.dumps((_pickled(reply, None), 0, []))

    def _pack_apart(self, reply: Any) -> bytes:
        blocks: list[memoryview] = []

        def stays_inline(buffer: pickle.PickleBuffer) -> bool:
            block = buffer.raw()
            if block.nbytes >= LARGE:
                blocks.append(block)
            return block.nbytes < LARGE

        body = _pickled(reply, stays_inline)
        if len(body) >= LARGE:
            blocks.append(memoryview(body))
        offset = start = self._packed % self._slots * SLOT
        for block in blocks:
            while block:
                written = os.pwrite(self._file.fileno(), block, offset)
                block, offset = block[written:], offset + written
        sizes = [block.nbytes for block in blocks]
        return pickle.dumps((body if len(body) < LARGE else None, start, sizes))

    def unpack(self, message: bytes) -> Any:
        """The reply in a message."""
        body, offset, sizes = pickle.loads(message)
        blocks: list[Any] = [empty(size, dtype=uint8, device="cpu").numpy() for size in sizes]
        for array in blocks:
            block = memoryview(array)
            while block:
                if not (read := os.preadv(self._file.fileno(), [block], offset)):
                    raise EOFError("a worker's batch is cut short")
                block, offset = block[read:], offset + read
        return pickle.loads(blocks.pop() if body is None else body, buffers=blocks)

    def close(self) -> None:
        """Frees the memory now, even if some forked process has inherited the file."""
        if self._file is not None:
            os.ftruncate(self._file.fileno(), 0)
            self._file.close()


def _pickled(reply: Any, stays_inline: Any) -> bytes:
    stream = io.BytesIO()
    BatchPickler(stream, 5, buffer_callback=stays_inline).dump(reply)
    return stream.getvalue()
