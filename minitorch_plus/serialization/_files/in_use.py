"""Gets a finished file into place when a rename is refused, as on Windows if the old is open."""

from __future__ import annotations

import contextlib
import glob
import os
import shutil
import sys
import time

from ..._ops.storages.opening import open_unlocked

PAUSES = (0.0, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0)  # seconds; a virus scanner soon lets go
ATOMIC_TRIES = 4  # before the old file may be written over


def insist(new: str, target: str, refusal: OSError) -> None:
    """Puts the file ``new`` at ``target``, or else keeps it, and raises an error to say where."""
    for tried, pause in enumerate(PAUSES if sys.platform == "win32" else ()):
        time.sleep(pause)
        for way in (os.replace, _swap, _overwrite)[: 2 if tried < ATOMIC_TRIES else 3]:
            with contextlib.suppress(OSError):
                return way(new, target)
    stem, suffix = os.path.splitext(target)
    with contextlib.suppress(OSError):
        os.rename(new, kept := f"{stem}.{os.urandom(3).hex()}{suffix}")
        new = kept
    problem = f"can't replace {target} ({refusal.strerror}), so the new file was kept as {new}"
    raise OSError(refusal.errno, problem) from refusal


def sweep(target: str) -> None:
    """Deletes the old versions of a file that were moved aside, if they have been let go of."""
    for old in glob.glob(_aside(glob.escape(target), "*")):
        with contextlib.suppress(OSError):
            os.unlink(old)


def _aside(target: str, tag: str) -> str:
    folder, name = os.path.split(target)
    return os.path.join(folder, f".{name}.{tag}.old")


def _swap(new: str, target: str) -> None:
    """Moves the old file aside. Whoever has it open or mapped goes on seeing it, as on Unix."""
    # This fails for a ``NamedTemporaryFile``, which must keep its name to be deleted by it.
    open(target, "rb").close()
    os.rename(target, old := _aside(target, os.urandom(6).hex()))
    try:
        os.rename(new, target)
    except BaseException:
        os.rename(old, target)
        raise


def _overwrite(new: str, target: str) -> None:
    """Copies into the old file. The new one stays on the disk until the copy is there too."""
    with open(new, "rb") as source, open(target, "r+b", opener=open_unlocked) as file:
        file.truncate(0)  # which Windows refuses if it is mapped, so no tensor changes
        shutil.copyfileobj(source, file)
        file.flush()
        os.fsync(file.fileno())
    with contextlib.suppress(OSError):
        os.unlink(new)
