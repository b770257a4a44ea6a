"""A file being read."""

from __future__ import annotations

import io
import os
import threading
from typing import IO

from ..._core import Array
from ..._ops.storages.mapping import map_bytes
from ..checkpoint_error import CheckpointError
from .bad_file_error import BadFileError


class Source:
    """The rest of a seekable file, from where it stood. No read asks for more than there is.

    Attributes:
        name: What to call the file in messages.
        path: Where it is, if that is known.
        mapped: Tensors are to be mapped, not read.
    """

    def __init__(self, file: IO[bytes], mapped: bool = False) -> None:
        name = getattr(file, "name", None)
        self.path = os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else None
        self.name = f"'{self.path}'" if self.path else "the file"
        if not getattr(file, "seekable", lambda: hasattr(file, "seek"))():
            file = io.BytesIO(file.read())
        self._file = file
        self._start = file.tell()
        file.seek(0, os.SEEK_END)
        self.size = max(file.tell() - self._start, 0)
        self._position = 0
        self._lock = threading.Lock()
        # A wrapper such as GzipFile has a descriptor too, but of other bytes than it gives.
        self._is_plain = isinstance(getattr(file, "raw", file), io.FileIO)
        self.mapped = mapped
        if mapped and not self._is_plain:
            raise ValueError(f"mmap=True needs a path or a real file, not a {type(file).__name__}")

    def cut_off(self, needed: int) -> CheckpointError:
        return BadFileError(
            f"{self.name} is cut off, as by an unfinished download or copy: it has {self.size} "
            f"bytes, and needs at least {needed}"
        )

    def damaged(self, how: str) -> CheckpointError:
        return BadFileError(f"{self.name} is damaged: {how}")

    def require(self, start: int, length: int) -> None:
        """Raises unless the file has these bytes."""
        if start < 0 or length < 0:
            raise self.damaged(f"it asks for {length} bytes at offset {start}")
        if start + length > self.size:
            raise self.cut_off(start + length)

    def read_at(self, start: int, length: int) -> bytes:
        """Exactly these bytes. Threads may call it at once."""
        self.require(start, length)
        buffer = bytearray(length)
        self.read_into(start, memoryview(buffer))
        return bytes(buffer)

    def read_into(self, start: int, target: memoryview) -> None:
        """Fills ``target``. Threads may call it at once."""
        while target.nbytes:
            if self._is_plain and hasattr(os, "preadv"):
                count = os.preadv(self._file.fileno(), [target], self._start + start)
            else:
                with self._lock:
                    self._file.seek(self._start + start)
                    piece = self._file.read(min(target.nbytes, 1 << 22))
                count = len(piece)
                target[:count] = piece
            if not count:
                raise CheckpointError(f"{self.name} became shorter while it was being read")
            start, target = start + count, target[count:]

    def mapping(self) -> Array:
        """The whole file as uint8. Writes to it stay in this process."""
        return map_bytes(self._file.fileno(), self._start, self.size)

    def finish_at(self, end: int) -> None:
        """Leaves the caller's file just after the checkpoint."""
        self._file.seek(self._start + end)

    # The file protocol, for zipfile and pickle.

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self.size)[whence]
        if position < 0:
            raise OSError(f"can't seek to {position}")
        self._position = position
        return position

    def read(self, length: int = -1) -> bytes:
        left = max(self.size - self._position, 0)
        length = left if length < 0 else min(length, left)
        data = self.read_at(self._position, length) if length else b""
        self._position += length
        return data

    def readline(self) -> bytes:
        """Up to and including a newline."""
        start = self._position
        line, newline, _ = self.read(1024).partition(b"\n")
        pieces = [line]
        while line and not newline:
            line, newline, _ = self.read(1024).partition(b"\n")
            pieces.append(line)
        whole = b"".join(pieces) + newline
        self._position = start + len(whole)
        return whole
