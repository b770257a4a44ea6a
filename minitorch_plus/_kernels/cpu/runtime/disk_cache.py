"""Machine code on disk, for the next process.

An entry is a file named after its key, which holds a checksum and then the code. It is written
under another name and renamed, so processes need no lock. What is read will be run, so it must be
this user's alone. Whatever goes wrong is only a miss.
"""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import os
import stat
from pathlib import Path

MOST_BYTES = 64 << 20
BLOCK_BYTES = 4096  # the least that a file takes
WRITES_BETWEEN_TRIMS = 32
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_writes = itertools.count()


def folder() -> Path:
    """The cache's folder, which is made if need be.

    Raises:
        OSError: There is none to use, and why.
    """
    chosen = os.environ.get("MINITORCH_KERNEL_CACHE", "")
    if chosen.lower() in ("off", "0"):
        raise OSError(f"MINITORCH_KERNEL_CACHE={chosen} is set")
    path = Path(os.path.expanduser(chosen)) if chosen else _default_root()
    path /= f"kernels-{os.getuid()}" if hasattr(os, "getuid") else "kernels"
    path.mkdir(0o700, parents=True, exist_ok=True)
    if not _is_private(path.stat()):
        raise PermissionError(f"other users can write to {path}")
    return path


def read(key: bytes) -> bytes | None:
    """The code that was stored under a key, if it is intact."""
    try:
        path = folder() / f"{key.hex()}.kernel"
        with path.open("rb") as file:
            if not _is_private(os.fstat(file.fileno())):
                return None
            checksum, code = file.read(_CHECKSUM_BYTES), file.read()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # the entries that have lain unused for longest go first
    return code if checksum == _checksum(key, code) else None


def write(key: bytes, code: bytes) -> None:
    """Stores code under a key, if it can."""
    with contextlib.suppress(OSError):
        home = folder()
        draft = home / f"draft-{os.urandom(8).hex()}.kernel"
        try:
            with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(_checksum(key, code) + code)
            draft.replace(home / f"{key.hex()}.kernel")
        finally:
            draft.unlink(missing_ok=True)
        if next(_writes) % WRITES_BETWEEN_TRIMS == 0:
            _trim(home)


def _default_root() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(caches):
        home = os.path.expanduser("~")
        if not os.path.isabs(home) or not os.path.isdir(home):
            raise FileNotFoundError(f"there is no home folder at {home}")
        caches = os.path.join(home, ".cache")
    return Path(caches, "minitorch_plus")


def _is_private(status: os.stat_result) -> bool:
    if not hasattr(os, "getuid"):  # Windows has no such bits, and keeps a home folder private
        return True
    return status.st_uid == os.getuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _checksum(key: bytes, code: bytes) -> bytes:
    return hashlib.sha256(key + code).digest()


def _trim(home: Path) -> None:
    entries = []
    for entry in os.scandir(home):
        with contextlib.suppress(OSError):  # another process may have been quicker
            if entry.name.endswith(".kernel"):
                entries.append((entry.stat().st_mtime, entry.stat().st_size, entry.path))
    total = 0
    for _, size, path in sorted(entries, reverse=True):
        total += max(size, BLOCK_BYTES)
        if total > MOST_BYTES:
            with contextlib.suppress(OSError):
                os.unlink(path)
