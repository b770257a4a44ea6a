"""Replaces a file all at once, or not at all."""

from __future__ import annotations

import contextlib
import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from typing import IO

from .in_use import insist, sweep

_OWN_FILES = "/proc/self/fd"


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """A file to write, which takes the place of ``path`` once it is whole and on the disk.

    A symbolic link is followed, and the old file's permissions and owner are kept.
    """
    path = os.path.expanduser(path)
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    if old is not None and not stat.S_ISREG(old.st_mode):  # a pipe or a device
        with open(path, "wb") as stream:
            yield stream
        return
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    if not os.path.isdir(folder):
        raise RuntimeError(f"Parent directory {folder} does not exist.")
    if old is not None and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    temporary = os.path.join(folder, f".{name[:40]}.{os.urandom(6).hex()}.partial")
    nameless = _open_nameless(folder)
    try:
        with open(temporary, "xb") if nameless is None else open(nameless, "w+b") as file:
            if old is not None:
                _inherit(file.fileno(), old)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless is not None:
                _give_name(file, temporary)
        refusal = _rename(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise
    if refusal:
        insist(temporary, target, refusal)
    if sys.platform == "win32":
        sweep(target)
    with contextlib.suppress(OSError), _opened(folder) as descriptor:
        os.fsync(descriptor)  # makes the rename last; not every system can


def _rename(new: str, target: str) -> OSError | None:
    try:
        os.replace(new, target)
    except OSError as refusal:
        return refusal
    return None


@contextlib.contextmanager
def _opened(folder: str) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _open_nameless(folder: str) -> int | None:
    """On Linux, a file that leaves nothing behind if the process is killed."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir(_OWN_FILES):
        with contextlib.suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666)
    return None


def _give_name(file: IO[bytes], path: str) -> None:
    try:
        with _opened(_OWN_FILES) as own:
            os.link(str(file.fileno()), path, src_dir_fd=own, follow_symlinks=True)
    except OSError:  # hard links are forbidden here
        with open(path, "xb") as copy:
            _inherit(copy.fileno(), os.fstat(file.fileno()))
            file.seek(0)
            shutil.copyfileobj(file, copy)
            copy.flush()
            os.fsync(copy.fileno())


def _inherit(descriptor: int, old: os.stat_result) -> None:
    """Copies the owner, group and mode, as far as the user and the file system may."""
    if hasattr(os, "fchown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.fchown(descriptor, owner, group)
        with contextlib.suppress(OSError):
            os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
