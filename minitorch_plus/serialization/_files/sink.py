"""A file being written."""

from __future__ import annotations

import io
from typing import IO, Any


class Sink:
    """Only writes, in order. So pipes, compressors and files with earlier contents all work."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.written = 0

    def write(self, data: Any) -> int:
        rest = memoryview(data)
        length = rest.nbytes
        if isinstance(self._file, io.RawIOBase):  # which may take only a part
            while rest.nbytes:
                rest = rest[self._file.write(rest) or 0 :]
        else:
            self._file.write(rest if isinstance(self._file, io.IOBase) else bytes(rest))
        self.written += length
        return length

    def flush(self) -> None:
        if hasattr(self._file, "flush"):
            self._file.flush()
