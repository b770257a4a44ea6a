"""Reads from the call stack which public function, and which layer, an op belongs to.

So neither functions nor modules need to announce themselves, and they cost nothing extra when no
one is profiling. What must last as long as a call is noted in its frame's ``f_locals``, under a
key that no variable can have. Holding on to the frame instead would keep its tensors alive.
"""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Iterator
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import CodeType, FrameType, FunctionType
from typing import Any

from .._tensor import Tensor
from ..core.tensor_data import TensorData

_PACKAGE = __name__.partition(".")[0]
_WITHIN_PACKAGE = _PACKAGE + "."
_NAMESPACES = (
    "",
    ".nn.functional",
    ".linalg",
    ".fft",
    ".special",
    ".sparse",
    ".nn.init",
    ".signal.windows",
    ".nn.utils.clip_grad",
)
_OPERATORS = {
    "__getitem__": "getitem",
    "__setitem__": "setitem",
    "__truediv__": "div",
    "__rtruediv__": "div",
    "__itruediv__": "div_",
}
_HOLDERS = (TensorData, tuple, list, dict)
_MODULE_CALL = "Calling.__call__"

# Closures share their code, and are told apart by the identities of the values they enclose.
# Code is slow to hash, so it too is found by identity; each entry keeps its own alive.
Names = dict[int, tuple[CodeType, dict[tuple[int, ...], str]]]


def public_names() -> Names:
    """The public functions of the namespaces that have been imported."""
    return _index(len(sys.modules))


@functools.lru_cache(maxsize=1)
def _index(modules_loaded: int) -> Names:
    modules = [sys.modules.get(_PACKAGE + name) for name in _NAMESPACES]
    names: Names = {}
    for owner in (*filter(None, modules), *Tensor.__mro__):
        for name, value in list(vars(owner).items()):
            function = getattr(value, "fget", None) if isinstance(value, property) else value
            if type(function) is not FunctionType or name == "backward":
                continue
            if name[0] == "_" and not name.startswith(("__", "_foreach")):
                continue
            variants = names.setdefault(id(function.__code__), (function.__code__, {}))[1]
            enclosed = tuple([id(cell.cell_contents) for cell in function.__closure__ or ()])
            if enclosed not in variants or name == function.__name__:  # not one of its aliases
                variants[enclosed] = name.lower()
    return names


def public_call(frame: FrameType | None) -> tuple[FrameType, str] | None:
    """The outermost public function between this frame and the user's code, and its name.

    An operator gives way to the function that it stands for: ``a / b`` is ``div``.
    """
    names = public_names()
    found = None
    while frame is not None and _is_ours(frame):
        if (entry := names.get(id(frame.f_code))) is not None:
            code, variants = entry
            values = frame.f_locals if code.co_freevars else {}
            name = variants.get(tuple([id(values.get(name)) for name in code.co_freevars]))
            if name is not None:
                if not name.startswith("__"):
                    found = frame, name
                elif found is None or name in _OPERATORS:
                    found = frame, _OPERATORS.get(name, name.strip("_"))
        frame = frame.f_back
    return found


def tensor_arguments(frame: FrameType) -> Iterator[Any]:
    """The tensors that a running function was called with, alone or in sequences."""
    code, values = frame.f_code, frame.f_locals
    starred = bool(code.co_flags & CO_VARARGS) + bool(code.co_flags & CO_VARKEYWORDS)
    for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]:
        if name != "out" and isinstance(value := values.get(name), _HOLDERS):
            yield from _tensors_in(value, depth=2)


def _tensors_in(value: Any, depth: int) -> Iterator[Any]:
    if isinstance(value, TensorData):
        yield value
    elif depth and isinstance(value, tuple | list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _tensors_in(item, depth - 1)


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
