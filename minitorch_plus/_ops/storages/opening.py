"""Opens files as Unix does: others may still rename or delete them."""

from __future__ import annotations

import os
import sys

_READ, _WRITE, _SHARE_ALL = 0x8000_0000, 0x4000_0000, 7  # as ``CreateFileW`` spells them
_OPEN_EXISTING, _OPEN_ALWAYS = 3, 4


def open_unlocked(path: str | bytes | os.PathLike[str], flags: int) -> int:
    """An ``opener`` for ``open``, for reading or updating. Windows' own would lock the name."""
    if sys.platform != "win32":
        return os.open(path, flags, 0o666)
    import ctypes
    import msvcrt

    create = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    create.restype = ctypes.c_ssize_t
    access = ctypes.c_uint32(_READ | _WRITE if flags & os.O_RDWR else _READ)
    if_absent = _OPEN_ALWAYS if flags & os.O_CREAT else _OPEN_EXISTING
    name = os.fsdecode(path)
    if "\0" in name:
        raise ValueError(f"embedded null character in {name!r}")
    if (handle := create(name, access, _SHARE_ALL, None, if_absent, 0, None)) == -1:
        code = ctypes.get_last_error()
        raise OSError(None, ctypes.FormatError(code), name, code)
    return msvcrt.open_osfhandle(handle, os.O_NOINHERIT)
