"""Compiles the sources on first use, and starts their kernels."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Any

import numpy as np

from ..._core import Array, namespace

SOURCES = Path(__file__).with_name("sources")
C_TYPES = {"f": "float", "d": "double"}
OPTIONS = ("--std=c++17",)
MOST_THREADS = 256
MOST_BLOCKS = 1 << 16  # the kernels loop over whatever is left
WARP = 32
Blanks = tuple[tuple[str, str], ...]  # each name that a source has in /* */, and its text


def source_text(source: str, c_type: str, blanks: Blanks = ()) -> str:
    """The whole text of ``sources/<source>.cu``, with ``T`` as ``c_type``."""
    parts = ((SOURCES / name).read_text() for name in ("common.cuh", f"{source}.cu"))
    text = "\n".join([f"typedef {c_type} T;", *parts])
    for name, filling in blanks:
        text = text.replace(f"/* {name} */", filling)
    return text


@functools.cache
def _module(cupy: Any, source: str, c_type: str, blanks: Blanks) -> Any:
    return cupy.RawModule(code=source_text(source, c_type, blanks), options=OPTIONS)


@functools.cache
def function_of(cupy: Any, kernel: str, c_type: str, blanks: Blanks, gpu: int) -> Any:
    source, name = kernel.split(".")
    return _module(cupy, source, c_type, blanks).get_function(name)


def suits(first: Array, *others: Array | None) -> bool:
    """Whether arrays are not empty, and are all float32 or all float64."""
    alike = all(other is None or (other.dtype == first.dtype and other.size) for other in others)
    return bool(first.dtype.char in C_TYPES and first.size and alike)


def launch(
    kernel: str, like: Array, blocks: int, threads: int, *args: Any, blanks: Blanks = ()
) -> None:
    """Queues ``"<source>.<name>"`` on the GPU of ``like``, whose dtype is ``T`` if it is a float.

    Python's ints and bools arrive as ``Int``, and its floats as ``double``.
    """
    c_type = C_TYPES.get(like.dtype.char, "float")
    function = function_of(namespace(like), kernel, c_type, blanks, like.device.id)  # type: ignore[attr-defined]
    if blocks:
        function((blocks,), (threads,), tuple(map(_typed, args)))


def over_elements(kernel: str, like: Array, count: int, *args: Any, blanks: Blanks = ()) -> None:
    """``launch`` with a thread for each of ``count`` elements."""
    blocks = min(-(-count // MOST_THREADS), MOST_BLOCKS)
    launch(kernel, like, blocks, MOST_THREADS, *args, blanks=blanks)


def over_rows(kernel: str, like: Array, rows: int, length: int, *args: Any) -> None:
    """``launch`` with a block for each row, and about four of its elements for each thread."""
    threads = min(max(1 << ((length - 1) // 4).bit_length(), WARP), MOST_THREADS)
    launch(kernel, like, min(rows, MOST_BLOCKS), threads, *args)


def _typed(arg: Any) -> Any:
    if isinstance(arg, int | np.signedinteger | np.bool_):
        return np.int64(arg)
    return np.float64(arg) if isinstance(arg, float) else arg
