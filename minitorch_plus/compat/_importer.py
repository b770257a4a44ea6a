"""Tells from the stack who is importing, and how."""

from __future__ import annotations

import opcode
import sys
from pathlib import PurePath
from types import FrameType

_MACHINERY = ("importlib", __package__, "_minitorch_vision")
_INSTALLED = ("site-packages", "dist-packages")


def _asker() -> tuple[FrameType, set[str]]:
    """The nearest frame outside the import system, and the modules through which it came."""
    frame, through = sys._getframe(), set()
    while frame.f_back and (name := str(frame.f_globals.get("__name__"))).startswith(_MACHINERY):
        through.add(name)
        frame = frame.f_back
    return frame, through


def is_at(frame: FrameType, instruction: str) -> bool:
    """Whether a frame is running this kind of bytecode instruction."""
    return frame.f_code.co_code[frame.f_lasti] == opcode.opmap[instruction]


def is_probe() -> bool:
    """Whether ``importlib.util.find_spec`` is asking, and not an import."""
    return "importlib.util" in _asker()[1]


def is_from_a_library() -> bool:
    """Whether an installed package that is not the program itself is asking."""
    frame = _asker()[0]
    program = getattr(sys.modules.get("__main__"), "__package__", None) or "__main__"
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    folders = set(PurePath(frame.f_code.co_filename).parts)
    return package != program.partition(".")[0] and not folders.isdisjoint(_INSTALLED)


def is_a_librarys_import() -> bool:
    """The same, but ``pickle`` doesn't count, though it imports from its caller's frame."""
    frame, through = _asker()
    return (is_at(frame, "IMPORT_NAME") or "importlib" in through) and is_from_a_library()
