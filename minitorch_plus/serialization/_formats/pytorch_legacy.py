"""PyTorch's format before 1.6: five pickles, and then each storage after its element count.

The pickles are a magic number, a version, facts about the machine, the object, and the keys of the
storages in the order that they follow. Only the object says how wide their elements are, so it is
surveyed first; the storages are then found and read, and last the object is built.
"""

from __future__ import annotations

import pickle
import sys
from typing import Any

from .._files.extent import Extent
from .._files.host_bytes import pieces
from .._files.reading import read_extents
from .._files.sink import Sink
from .._files.source import Source
from .._pickling.load_options import LoadOptions
from .._pickling.stored_blocks import StoredBlocks
from .._pickling.survey import Survey
from .._pickling.unpickling import unpickle
from .detection import LEGACY_MAGIC

VERSION = 1001


def next_pickle(source: Source) -> tuple[Survey, Any]:
    """Reads one pickle, without acting on it."""
    survey = Survey(source)
    try:
        return survey, survey.run(source.name)
    except Exception:
        if source.tell() < source.size:
            raise
    raise source.cut_off(source.size + 1)


def _object_pickle(source: Source) -> tuple[bytes, Survey]:
    source.seek(0)
    _, version, _ = (next_pickle(source)[1] for _ in range(3))
    if version != VERSION:
        raise source.damaged(f"the version of its format is not {VERSION}")
    start = source.tell()
    survey, _ = next_pickle(source)
    return source.read_at(start, source.tell() - start), survey


def read_pickle(source: Source) -> bytes:
    """The pickle of the object alone."""
    return _object_pickle(source)[0]


def read(source: Source, options: LoadOptions) -> Any:
    """The saved object."""
    pickled, survey = _object_pickle(source)
    keys = next_pickle(source)[1]
    if not isinstance(keys, list) or not all(type(k) is str and k in survey.widths for k in keys):
        raise source.damaged("its list of storages disagrees with its tensors")
    extents, position = [], source.tell()
    for key in keys:
        count = int.from_bytes(source.read_at(position, 8), "little")
        extents.append(Extent(key, position + 8, count * survey.widths[key]))
        position += 8 + extents[-1].length
    blocks = dict(zip(keys, read_extents(source, extents, source.mapped), strict=True))
    source.finish_at(position)
    return unpickle(pickled, StoredBlocks(source, blocks, options.map_location, "little"), options)


def write(sink: Sink, pickled: bytes, blocks: dict[str, Any], widths: dict[str, int]) -> None:
    """Writes the format, which has no checksums."""
    machine = {
        "protocol_version": VERSION,
        "little_endian": sys.byteorder == "little",
        "type_sizes": {"short": 2, "int": 4, "long": 4},
    }
    for part in (LEGACY_MAGIC, VERSION, machine):
        sink.write(pickle.dumps(part, 2))
    sink.write(pickled)
    sink.write(pickle.dumps(list(blocks), 2))
    for key, block in blocks.items():
        sink.write((block.nbytes // widths[key]).to_bytes(8, "little"))
        for piece in pieces(block):
            sink.write(piece)
