"""Reads records straight into their arrays, on several threads, checking them on the way."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias

import numpy as np

from ..._core import Array
from ..._kernels.buffer_pool import pool
from ..._kernels.cores import available_cores
from .checksums import joined_crc
from .extent import Extent
from .source import Source

STEP = 1 << 18  # read and then summed, while it is still in the cache
SHARE = 1 << 23  # what a thread takes at a time
MOST_THREADS = 8

Part: TypeAlias = tuple[int, int, int]  # which extent, the offset in it, the length


def read_extents(source: Source, extents: Sequence[Extent], mapped: bool) -> list[Array]:
    """An array of uint8 for each extent. All are checked to lie in the file before any is made."""
    for extent in extents:
        source.require(extent.start, extent.stored_length)
    if not mapped:
        return _read(source, extents)
    whole = source.mapping()
    inflated = iter(_read(source, [e for e in extents if e.deflated_length is not None]))
    return [
        whole[e.start : e.start + e.length] if e.deflated_length is None else next(inflated)
        for e in extents
    ]


def _read(source: Source, extents: Sequence[Extent]) -> list[Array]:
    try:
        arrays = [np.empty(extent.length, np.uint8) for extent in extents]
    except MemoryError:
        if pool.cached_bytes:
            pool.shrink_to(0)
            return _read(source, extents)
        raise RuntimeError(
            f"out of memory: {source.name} holds {sum(e.length for e in extents)} bytes; "
            "mmap=True opens it without reading them"
        ) from None

    def read_share(share: list[Part]) -> list[int]:
        return [
            _read_part(source, extents[index], offset, arrays[index].data[offset : offset + length])
            for index, offset, length in share
        ]

    shares = _divide(extents)
    crcs = [0] * len(extents)
    for share, found in zip(shares, _on_threads(read_share, shares), strict=True):
        for (index, _, length), crc in zip(share, found, strict=True):
            crcs[index] = joined_crc(crcs[index], crc, length)
    for extent, crc in zip(extents, crcs, strict=True):
        if extent.crc not in (None, crc):
            raise source.damaged(
                f"the CRC-32 checksum of record '{extent.name}' is {crc:08x}, but was "
                f"{extent.crc:08x} when it was saved"
            )
    return arrays


def _divide(extents: Sequence[Extent]) -> list[list[Part]]:
    """Cuts up large extents and gathers small ones, into shares of about equal size."""
    shares: list[list[Part]] = []
    filled = SHARE
    for index, extent in enumerate(extents):
        most = SHARE if extent.deflated_length is None else extent.length or 1
        for offset in range(0, extent.length, most):
            if filled >= SHARE:
                shares.append([])
                filled = 0
            length = min(most, extent.length - offset)
            shares[-1].append((index, offset, length))
            filled += length
    return shares


def _on_threads(
    work: Callable[[list[Part]], list[int]], shares: list[list[Part]]
) -> list[list[int]]:
    count = min(available_cores(), MOST_THREADS, len(shares)) if len(shares) > 1 else 1
    if count < 2:
        return [work(share) for share in shares]
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(work, shares))


def _read_part(source: Source, extent: Extent, offset: int, target: memoryview) -> int:
    """Fills ``target`` and gives its checksum, or 0 if the extent has none to compare with."""
    if extent.deflated_length is not None:
        _inflate(source, extent, target)
        return zlib.crc32(target)
    if extent.crc is None:
        source.read_into(extent.start + offset, target)
        return 0
    crc = 0
    for done in range(0, len(target), STEP):
        piece = target[done : done + STEP]
        source.read_into(extent.start + offset + done, piece)
        crc = zlib.crc32(piece, crc)
    return crc


def _inflate(source: Source, extent: Extent, target: memoryview) -> None:
    inflater, filled = zlib.decompressobj(-zlib.MAX_WBITS), 0
    for done in range(0, extent.stored_length, STEP):
        waiting = source.read_at(extent.start + done, min(STEP, extent.stored_length - done))
        while not inflater.eof:
            try:
                piece = inflater.decompress(waiting, STEP)
            except zlib.error as error:
                raise source.damaged(f"record '{extent.name}' won't inflate: {error}") from None
            if filled + len(piece) > len(target):
                raise source.damaged(f"record '{extent.name}' outgrows its {len(target)} bytes")
            if not piece:
                break
            target[filled : filled + len(piece)] = piece
            filled, waiting = filled + len(piece), inflater.unconsumed_tail
    if filled != len(target):
        raise source.damaged(f"record '{extent.name}' has {filled} of its {len(target)} bytes")
