"""Tells what a file is from its first bytes."""

from __future__ import annotations

import json
import re
from typing import Literal, TypeAlias

from .._files.bad_file_error import BadFileError
from .._files.empty_file_error import EmptyFileError
from .._files.source import Source

Format: TypeAlias = Literal["zip", "legacy", "tar", "safetensors", "index"]

LEGACY_MAGIC = 0x1950A86A20F9469CFC6C

_IMPOSTORS = {
    rb"version https://git-lfs": "a Git LFS pointer; `git lfs pull` fetches the real file",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|!--|html|head|body|meta|script|title|div|h1)": (
        "an HTML page; the download probably met an error or a sign-in page"
    ),
    rb"\s*<\?xml": "an XML document; the download probably met an error",
    rb"\x1f\x8b": "compressed with gzip; unpack it, or pass gzip.open(path)",
    rb"\x93NUMPY": "a NumPy array; open it with numpy.load",
    rb"\x89HDF": "an HDF5 file",
    rb"GGUF": "a GGUF model",
    rb"\x80[\x02-\x05]": "a plain pickle; open it with pickle.load, if you trust it",
}


def detect(source: Source) -> Format:
    """The file's format. Anything else is refused under its own name."""
    head = source.read_at(0, min(source.size, 512))
    if not head:
        raise EmptyFileError(f"{source.name} is empty (0 bytes): a download or a save failed")
    if head[5:9] == b"\0\0\0{":
        return "safetensors"
    if head.startswith(b"PK"):
        return "zip"
    if LEGACY_MAGIC.to_bytes(10, "little") in head[:24] or head.startswith(b"L%d" % LEGACY_MAGIC):
        return "legacy"
    if head[257:262] == b"ustar":
        return "tar"
    if head.decode(json.detect_encoding(head), "ignore").lstrip().startswith("{"):
        return "index"
    what = next((what for start, what in _IMPOSTORS.items() if re.match(start, head)), None)
    if len(head) < 15 and not head.isascii():
        raise source.cut_off(15)
    raise BadFileError(
        f"{source.name} is not a checkpoint: it "
        + (f"is {what}" if what else f"has {source.size} bytes, and begins {head[:48]!r}")
    )
