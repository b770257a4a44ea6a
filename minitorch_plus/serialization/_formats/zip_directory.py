"""Finds the records in a checkpoint's zip archive."""

from __future__ import annotations

import struct
import zipfile
from typing import IO, cast

from .. import _limits
from .._files.bad_file_error import BadFileError
from .._files.extent import Extent
from .._files.litter import is_litter
from .._files.source import Source
from ..checkpoint_error import CheckpointError

LOCAL_HEADER = struct.Struct("<4s22xHH")  # signature, and the lengths of the name and the extra


def list_records(source: Source) -> dict[str, Extent]:
    """Each record, by its name within the checkpoint's folder. All lie apart, inside the file."""
    entries = _entries(source)
    pickles = [e.filename for e in entries if e.filename.rpartition("/")[2] == "data.pkl"]
    if not pickles:
        raise not_a_checkpoint(source)
    folder = min(pickles, key=len).removesuffix("data.pkl")
    has_checksums = any(entry.CRC for entry in entries)  # PyTorch can be told to write zeros
    records: dict[str, Extent] = {}
    end = 0
    for entry in sorted(entries, key=lambda entry: entry.header_offset):
        name = entry.filename.removeprefix(folder)
        if entry.header_offset < end or name in records:
            raise source.damaged(f"record '{name}' overlaps or repeats another")
        extent = _locate(source, entry, name, has_checksums)
        end = extent.start + extent.stored_length
        if entry.filename.startswith(folder):
            records[name] = extent
    if "constants.pkl" in records:
        raise CheckpointError(
            f"{source.name} is a TorchScript archive, which holds a compiled program. Open it with "
            "PyTorch's torch.jit.load, and save its state_dict()"
        )
    _check_expansion(source, records)
    return records


def only_member(source: Source) -> Extent | None:
    """The file in an archive that someone made of one, as to shorten its download."""
    files = [e for e in _entries(source) if not e.is_dir() and not is_litter(e.filename)]
    if len(files) != 1 or files[0].filename.rpartition("/")[2] == "data.pkl":
        return None
    extent = _locate(source, files[0], files[0].filename, True)
    _check_expansion(source, {"data/": extent})
    return extent


def not_a_checkpoint(source: Source) -> CheckpointError:
    """The error for an archive of other things."""
    names = ", ".join(repr(entry.filename[:60]) for entry in _entries(source)[:5])
    return BadFileError(
        f"{source.name} is a zip archive, not a checkpoint: it has no data.pkl, only {names}"
    )


def _entries(source: Source) -> list[zipfile.ZipInfo]:
    try:
        with zipfile.ZipFile(cast("IO[bytes]", source)) as archive:
            return archive.infolist()
    except (zipfile.BadZipFile, ValueError, OSError, NotImplementedError, struct.error) as error:
        if b"PK\x05\x06" in source.read_at(max(source.size - 512, 0), min(source.size, 512))[:-18]:
            raise source.damaged(f"its zip directory can't be read ({error})") from None
        raise BadFileError(
            f"{source.name} is cut off, as by an unfinished download or copy: its {source.size} "
            "bytes begin a zip archive, but lack the central directory that ends one"
        ) from None


def _locate(source: Source, entry: zipfile.ZipInfo, name: str, has_checksums: bool) -> Extent:
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CheckpointError(
            f"record '{name}' of {source.name} is encrypted, or compressed by a method "
            f"({entry.compress_type}) other than deflate"
        )
    stored = entry.compress_type == zipfile.ZIP_STORED
    header = source.read_at(entry.header_offset, LOCAL_HEADER.size)
    signature, name_length, extra_length = LOCAL_HEADER.unpack(header)
    if signature != b"PK\x03\x04" or (stored and entry.compress_size != entry.file_size):
        raise source.damaged(f"the header of record '{name}' disagrees with the zip directory")
    start = entry.header_offset + LOCAL_HEADER.size + name_length + extra_length
    source.require(start, entry.compress_size)
    crc = entry.CRC if has_checksums else None
    return Extent(name, start, entry.file_size, crc, None if stored else entry.compress_size)


def _check_expansion(source: Source, records: dict[str, Extent]) -> None:
    others = [extent for name, extent in records.items() if not name.startswith("data/")]
    for group, allowance in (
        (list(records.values()), _limits.TENSOR_ALLOWANCE),
        (others, _limits.PICKLE_ALLOWANCE),
    ):
        packed, full = sum(e.stored_length for e in group), sum(e.length for e in group)
        if full > max(allowance, _limits.EXPANSION * packed):
            raise CheckpointError(
                f"{source.name} would decompress {packed} bytes to {full}, past the limit of "
                f"{_limits.EXPANSION} times; if you trust it, zip it again without compression"
            )
