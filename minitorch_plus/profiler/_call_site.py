"""Reads from the call stack which layer, and which of the user's lines, an op belongs to.

So modules need not announce themselves, and cost nothing extra when no one is profiling. What
must last as long as a call is noted in its frame's ``f_locals``, under a key that no variable can
have. Holding on to the frame instead would keep its tensors alive.
"""

from __future__ import annotations

import functools
import re
from types import FrameType

_PACKAGE = __name__.partition(".")[0]
_WITHIN_PACKAGE = _PACKAGE + "."
_MODULE_CALL = "Calling.__call__"


def running_layer(frame: FrameType | None) -> str:
    """The innermost running module, by its path from the outermost: ``Net.encoder.0``."""
    calls = []
    while frame is not None:
        if frame.f_code.co_qualname == _MODULE_CALL:
            calls.append(frame)
        frame = frame.f_back
    if not calls:
        return ""
    outermost = calls[-1].f_locals
    if "<layers>" not in outermost:
        model = outermost["self"]
        paths = model.named_modules(prefix=type(model).__name__)
        outermost["<layers>"] = {id(layer): path for path, layer in paths}
    known: dict[int, str] = outermost["<layers>"]
    return next(filter(None, (known.get(id(call.f_locals["self"])) for call in calls)), "")


def user_lines(frame: FrameType | None) -> list[str]:
    """The stack outside this package, innermost first."""
    lines = []
    while frame is not None:
        if not _is_ours(frame):
            lines.append(f"{frame.f_code.co_filename}({frame.f_lineno}): {frame.f_code.co_name}")
        frame = frame.f_back
    return lines


@functools.lru_cache(maxsize=1024)
def snake_case(name: str) -> str:
    """``log_softmax_backward`` for ``LogSoftmaxBackward``."""
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def _is_ours(frame: FrameType) -> bool:
    name: str = frame.f_globals.get("__name__", "")
    return name.startswith(_WITHIN_PACKAGE) or name == _PACKAGE
