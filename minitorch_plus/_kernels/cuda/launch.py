"""Compiles the sources on first use, and starts their kernels."""

from __future__ import annotations

import functools
import math
import re
from pathlib import Path
from typing import Any

import numpy as np

from ..._core import Array, namespace
from .rendering import C_TYPES, HALVES

SOURCES = Path(__file__).with_name("sources")
OPTIONS = ("--std=c++17",)
MOST_THREADS = 256
MOST_BLOCKS = 1 << 16  # the kernels loop over whatever is left
WARP = 32
SHARED_BYTES = 48 << 10  # a kernel that takes more must say so first
Blanks = tuple[tuple[str, str], ...]  # each name that a source has in /* */, and its text


def source_text(source: str, stored: str, blanks: Blanks = ()) -> str:
    """The whole text of ``sources/<source>.cu``, with a C type as ``Stored``."""
    types = f"typedef {stored} Stored;\ntypedef {'double' if stored == 'double' else 'float'} T;"
    text = "\n".join([types, _read("common.cuh"), _read(f"{source}.cu")])
    for name, filling in blanks:
        text = text.replace(f"/* {name} */", filling)
    has_halves = any(C_TYPES[name] in text for name in HALVES)
    return "".join([f"#include <{header}>\n" for header in HALVES.values() if has_halves]) + text


def _read(name: str) -> str:
    return re.sub(r'#include "(.*)"', lambda found: _read(found[1]), (SOURCES / name).read_text())


@functools.cache
def _module(cupy: Any, text: str) -> Any:
    return cupy.RawModule(code=text, options=OPTIONS)


@functools.cache
def function_of(
    cupy: Any, kernel: str, stored: str, blanks: Blanks, gpu: int, shared_bytes: int = 0
) -> Any:
    """``"<source>.<name>"``, compiled for the current GPU."""
    source, name = kernel.split(".")
    function = _module(cupy, source_text(source, stored, blanks)).get_function(name)
    if shared_bytes > SHARED_BYTES:
        function.max_dynamic_shared_size_bytes = shared_bytes
    return function


@functools.cache
def _float_type(dtype: np.dtype[Any]) -> str | None:
    return C_TYPES.get(dtype.name) if "float" in dtype.name else None


def floats(first: Array, *others: Array | None) -> bool:
    """Whether arrays are not empty, and have one dtype that a source can take as ``Stored``."""
    alike = all(other is None or (other.dtype == first.dtype and other.size) for other in others)
    return bool(_float_type(first.dtype) and first.size and alike)


def suits(first: Array, *others: Array | None) -> bool:
    """``floats``, for a kernel whose arrays hold ``T``: float32 or float64."""
    return first.itemsize > 2 and floats(first, *others)


def power_of_two(least: float) -> int:
    """The smallest one that is no less."""
    return 1 << max(math.ceil(least) - 1, 0).bit_length()


def by_value(struct: bytes) -> Array:
    """An argument that a kernel gets as a struct with these bytes."""
    return np.frombuffer(struct, f"V{len(struct)}")


def launch(
    kernel: str,
    like: Array,
    blocks: int,
    threads: int,
    *args: Any,
    blanks: Blanks = (),
    shared_bytes: int = 0,
) -> None:
    """Queues ``"<source>.<name>"`` on the GPU of ``like``, whose dtype is ``Stored`` if a float.

    Python's ints and bools arrive as ``Int``, and its floats as ``double``.
    """
    stored, gpu = _float_type(like.dtype) or "float", like.device.id  # type: ignore[attr-defined]
    function = function_of(namespace(like), kernel, stored, blanks, gpu, shared_bytes)
    if blocks:
        function((blocks,), (threads,), tuple(map(_typed, args)), shared_mem=shared_bytes)


def over_elements(kernel: str, like: Array, count: int, *args: Any, blanks: Blanks = ()) -> None:
    """``launch`` with a thread for each of ``count`` elements."""
    blocks = min(-(-count // MOST_THREADS), MOST_BLOCKS)
    launch(kernel, like, blocks, MOST_THREADS, *args, blanks=blanks)


def _typed(arg: Any) -> Any:
    if isinstance(arg, int | np.signedinteger | np.bool_):
        return np.int64(arg)
    return np.float64(arg) if isinstance(arg, float) else arg
