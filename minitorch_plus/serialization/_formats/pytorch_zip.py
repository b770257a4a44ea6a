"""PyTorch's zip format: a pickle, and a record for each storage that it refers to."""

from __future__ import annotations

import struct
import sys
import zipfile
from collections.abc import Iterable
from typing import IO, Any, cast

from ..._core import Array
from .._files.host_bytes import pieces
from .._files.reading import read_extents
from .._files.sink import Sink
from .._files.source import Source
from .._pickling.load_options import LoadOptions
from .._pickling.stored_blocks import StoredBlocks
from .._pickling.unpickling import unpickle
from .zip_directory import LOCAL_HEADER, list_records

ALIGNMENT = 64  # of each record in the file, so that a mapped tensor is aligned in memory
_PADDING = struct.Struct("<2sH")  # an extra field that readers skip: its tag and length
_ZIP64_EXTRA = 20
_LARGE = 1 << 30  # from here on, a record's header has 64-bit sizes


def read(source: Source, options: LoadOptions) -> Any:
    """The saved object. Every checksum is verified before the pickle is looked at."""
    records = list_records(source)
    notes = [extent for name, extent in records.items() if name in ("data.pkl", "byteorder")]
    arrays = read_extents(source, notes, mapped=False)
    text = {extent.name: array.tobytes() for extent, array in zip(notes, arrays, strict=True)}
    byte_order = text.get("byteorder", b"little")
    if byte_order not in (b"little", b"big"):
        raise source.damaged(f"its byte order is {byte_order[:20]!r}")
    extents = {name[5:]: extent for name, extent in records.items() if name.startswith("data/")}
    blocks = dict(
        zip(extents, read_extents(source, [*extents.values()], source.mapped), strict=True)
    )
    stored = StoredBlocks(source, blocks, options.map_location, byte_order.decode())
    source.finish_at(source.size)
    return unpickle(text["data.pkl"], stored, options)


def read_pickle(source: Source) -> bytes:
    """The pickle alone."""
    return bytes(read_extents(source, [list_records(source)["data.pkl"]], mapped=False)[0])


def write(sink: Sink, pickled: bytes, blocks: dict[str, Array]) -> None:
    """Writes an archive. Nothing in it depends on the time or the file's name."""
    with zipfile.ZipFile(cast("IO[bytes]", sink), "w") as archive:

        def add(name: str, length: int, contents: Iterable[Any]) -> None:
            entry = zipfile.ZipInfo(f"archive/{name}")
            large = length >= _LARGE
            header = LOCAL_HEADER.size + len(entry.filename) + _PADDING.size + large * _ZIP64_EXTRA
            gap = -(sink.written + header) % ALIGNMENT
            entry.extra = _PADDING.pack(b"FB", gap) + bytes(gap)
            with archive.open(entry, "w", force_zip64=large) as record:
                record.writelines(contents)
            entry.extra = b""  # the directory needs no padding

        add("data.pkl", len(pickled), [pickled])
        add("byteorder", 0, [sys.byteorder.encode()])
        for key, block in blocks.items():
            add(f"data/{key}", block.nbytes, pieces(block))
        add("version", 0, [b"3\n"])
