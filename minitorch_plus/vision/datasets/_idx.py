"""Reads IDX, the format of MNIST's files."""

from __future__ import annotations

import gzip
import math
import struct
import zlib
from pathlib import Path

from ... import Tensor, empty, frombuffer, uint8

_UNSIGNED_BYTES = 0x08
_PIECE = 1 << 24  # read at a time, so that a wrong header can't ask for all the memory


def read_idx(path: Path, ndim: int) -> Tensor:
    """The uint8 tensor in a file, gzipped or not. A bad file is a RuntimeError that names it."""
    with path.open("rb") as raw:
        file = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
        try:
            header = file.read(4 + 4 * ndim)
            if not bytes([0, 0, _UNSIGNED_BYTES, ndim]).startswith(header[:4]):
                raise RuntimeError(
                    f"{path} is not an IDX file of bytes in {ndim} dimensions: it starts {header!r}"
                )
            if len(header) < 4 + 4 * ndim:
                raise RuntimeError(f"{path} is cut off within its header")
            shape = struct.unpack(f">{ndim}I", header[4:])
            data, size = bytearray(), math.prod(shape)
            while len(data) <= size and (piece := file.read(_PIECE)):
                data += piece
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise RuntimeError(f"{path} is cut off or damaged: {error}") from None
    if len(data) != size:
        problem = f"is cut off: it has only {len(data)} of" if len(data) < size else "has more than"
        raise RuntimeError(f"{path} {problem} the {size} bytes that shape {list(shape)} needs")
    return frombuffer(data, dtype=uint8).view(shape) if size else empty(shape, dtype=uint8)
