"""Chooses between a reference kernel and its tuned twin, by the device of the arrays."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import os
import re
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from .steps import logs, note
from .table_cache import scripts

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

OLDEST_LLVMLITE = (0, 45)

Listener = Callable[[str, bool], None]  # takes a kernel's name, and whether its twin ran
Twins = dict[tuple[type, Callable[..., Any]], Callable[..., Any] | None]

_plain: Twins = {}
_reporting: Twins = {}  # the same twins, wrapped to tell the listeners
_twins = _plain  # swapping the table makes listening free for as long as no one does
listeners: list[Listener] = []
_lock = threading.Lock()


def tunable(reference: Kernel) -> Kernel:
    """Lets ``_kernels/<device>/<same file>.py`` supply a faster function of the same name.

    The first argument must be an array. The twin is imported on first use, and may decline any
    call by returning ``NotImplemented``. The plain function stays at ``__wrapped__``.
    """

    @functools.wraps(reference)
    def dispatch(*args: Any) -> Any:
        key = type(args[0]), reference
        try:
            twin = _twins[key]
        except KeyError:
            twin = _choose(*key)
        if twin is not None and (result := twin(*args)) is not NotImplemented:
            return result
        if logs:
            note(None)
        return reference(*args)

    return cast(Kernel, dispatch)


def add_listener(listener: Listener) -> None:
    """Has it called after each tunable kernel is chosen, on whichever thread runs the kernel."""
    global _twins
    with _lock:
        listeners.append(listener)
        _twins = _reporting


def remove_listener(listener: Listener) -> None:
    """Undoes ``add_listener``."""
    global _twins
    with _lock:
        listeners.remove(listener)
        _twins = _reporting if listeners else _plain


def _choose(array_type: type, reference: Callable[..., Any]) -> Callable[..., Any] | None:
    key = array_type, reference
    if key not in _plain:
        _plain[key] = _find_twin(*key)
    twin = _plain[key]

    def report(*args: Any) -> Any:
        result = NotImplemented if twin is None else twin(*args)
        for listener in tuple(listeners):
            listener(reference.__name__, result is not NotImplemented)
        return result

    _reporting[key] = report
    return report if listeners else twin


def _find_twin(array_type: type, reference: Callable[..., Any]) -> Callable[..., Any] | None:
    on_gpu = array_type.__module__.startswith("cupy")
    module = reference.__module__.replace(".reference.", ".cuda." if on_gpu else ".cpu.")
    if not (on_gpu or array_type is np.ndarray) or not _exists(module):
        return None
    if os.environ.get("MINITORCH_KERNELS") == "reference" if on_gpu else why_untuned():
        return None
    return getattr(importlib.import_module(module), reference.__name__, None)


def _exists(module: str) -> bool:
    try:
        return importlib.util.find_spec(module) is not None
    except ModuleNotFoundError:  # nor does its package
        return False


@functools.cache
def why_untuned() -> str | None:
    """Why the CPU runs on the reference kernels, or None if it has the tuned ones."""
    choice = os.environ.get("MINITORCH_KERNELS") or "tuned"
    if choice not in ("tuned", "reference"):
        raise ValueError(f"MINITORCH_KERNELS must be 'tuned' or 'reference', not {choice!r}")
    if choice == "reference":
        return "MINITORCH_KERNELS=reference is set"
    try:
        version = importlib.import_module("llvmlite").__version__
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_LLVMLITE:
            oldest = ".".join(map(str, OLDEST_LLVMLITE))
            return f"llvmlite {version} is older than {oldest}: pip install -U llvmlite"
        importlib.import_module("llvmlite.binding").check_jit_execution()
    except ImportError as error:
        return f"llvmlite can't be imported ({error})"
    except OSError as error:
        return f"llvmlite can't run compiled code here ({error})"
    objects = importlib.import_module(".cpu.runtime.objects", __package__)
    if sys.maxsize < 1 << 32 or not objects.arrays_look_as_expected():
        return "this build of Python or NumPy lays its objects out in an unknown way"
    return None


def choose_again() -> None:
    """Forgets every choice, so that a change to ``MINITORCH_KERNELS`` takes effect."""
    why_untuned.cache_clear()
    _plain.clear()
    _reporting.clear()
    scripts.clear()
