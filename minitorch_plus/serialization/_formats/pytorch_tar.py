"""PyTorch's first format, in which the classic ResNet and VGG weights were published.

It is a tar archive. ``storages`` and ``tensors`` each hold a pickled count and that many records:
a pickled tuple, and then raw numbers. ``pickle`` holds the object, which refers to them by key.
"""

from __future__ import annotations

import struct
import tarfile
from collections.abc import Iterator
from typing import IO, Any, cast

from ..._core.arrays import MAX_DIMS
from ..._ops.storages.storage_type import StorageType
from ..._ops.storages.typed_storage import TypedStorage
from .._files.bad_file_error import BadFileError
from .._files.extent import Extent
from .._files.reading import read_extents
from .._files.source import Source
from .._pickling.load_options import LoadOptions
from .._pickling.names import VALUES
from .._pickling.rebuilding import tensor_v2
from .._pickling.stored_blocks import StoredBlocks
from .._pickling.unpickling import unpickle
from ..checkpoint_error import CheckpointError
from .pytorch_legacy import next_pickle

MEMBERS = ("storages", "tensors", "pickle")


def _members(source: Source) -> dict[str, tarfile.TarInfo]:
    source.seek(0)
    try:
        with tarfile.open(fileobj=cast("IO[bytes]", source), mode="r:") as archive:
            found = {entry.name: entry for entry in archive}
    except (tarfile.TarError, ValueError, OSError) as error:
        raise source.damaged(f"it is a tar archive that is cut off or garbled ({error})") from None
    if not all(name in found for name in MEMBERS):
        if "sys_info" in found:
            raise source.cut_off(source.size + 1)
        names = ", ".join(repr(name[:60]) for name in list(found)[:5])
        raise BadFileError(
            f"{source.name} is not a checkpoint: it is a tar archive of {names}; unpack it"
        )
    return found


def read_pickle(source: Source) -> bytes:
    """The pickle of the object alone."""
    entry = _members(source)["pickle"]
    return source.read_at(entry.offset_data, entry.size)


def read(source: Source, options: LoadOptions) -> Any:
    """The saved object."""
    members, blocks = _members(source), dict[str, Any]()
    stored = StoredBlocks(source, blocks, options.map_location, "little")
    try:
        extents, kinds = list[Extent](), dict[str, tuple[Any, str]]()
        for key, location, name in _records(source, members["storages"]):
            cls = VALUES[name.replace("torch.cuda.", "torch.")]
            length = _numbers(source, 1)[0] * cast(StorageType, cls).dtype.itemsize
            extents.append(Extent(str(key), source.tell(), length))
            source.require(source.tell(), length)
            source.seek(length, 1)
            kinds[str(key)] = cls.dtype, location
        views = next_pickle(source)[1]
        arrays = read_extents(source, extents, source.mapped)
        blocks.update({extent.name: array for extent, array in zip(extents, arrays, strict=True)})
        objects = stored.by_key
        for key, (kind, location) in kinds.items():
            whole = stored.storage(key, kind, location)
            objects[key] = TypedStorage(wrap_storage=whole, dtype=kind)
        for key, base, start, count in views:
            objects[str(key)] = objects[str(base)][start : start + count]
        for key, base, _ in _records(source, members["tensors"]):
            ndim = _numbers(source, 1)[0] & 0xFFFFFFFF  # the other four bytes are padding
            *layout, offset = _numbers(source, 2 * min(ndim, MAX_DIMS) + 1)
            shape, strides = (layout[:ndim], layout[ndim:]) if ndim else ([0], [1])
            objects[str(key)] = tensor_v2(objects[str(base)], offset, shape, strides)
    except CheckpointError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RuntimeError) as error:
        raise source.damaged(f"a record of a storage or a tensor is malformed ({error})") from None
    source.finish_at(source.size)
    entry = members["pickle"]
    return unpickle(source.read_at(entry.offset_data, entry.size), stored, options)


def _records(source: Source, member: tarfile.TarInfo) -> Iterator[Any]:
    """The tuple of each record. The caller reads on, to the record's end."""
    source.seek(member.offset_data)
    for _ in range(next_pickle(source)[1]):
        yield next_pickle(source)[1]


def _numbers(source: Source, count: int) -> tuple[int, ...]:
    source.require(source.tell(), 8 * count)
    return struct.unpack(f"<{count}q", source.read(8 * count))
