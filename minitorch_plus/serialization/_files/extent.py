"""A run of bytes in a file."""

from __future__ import annotations

from typing import NamedTuple


class Extent(NamedTuple):
    """Where a record's bytes are.

    Attributes:
        length: How many bytes it holds.
        crc: Their checksum, if the file has one.
        deflated_length: How many bytes it takes in the file, if it is compressed.
    """

    name: str
    start: int
    length: int
    crc: int | None = None
    deflated_length: int | None = None

    @property
    def stored_length(self) -> int:
        return self.length if self.deflated_length is None else self.deflated_length
