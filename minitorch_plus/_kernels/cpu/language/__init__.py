"""A small language for vector kernels, embedded in Python.

A kernel is a Python function that runs once, on stand-ins for its arguments, and so records
LLVM code. Python's own loops and ``if``\\ s happen at that time: they unroll and specialise.
``loop``, ``lanes`` and ``when`` are the ones that happen when the kernel runs::

    @kernel
    def scale_rows(row: Int, x: Floats, y: OutFloats, columns: Int, factor: Float) -> None:
        for j, mask in lanes(columns):
            at = row * columns + j
            y.store(at, x.load(at, mask) * factor, mask)

    scale_rows(len(x), x, y, x.shape[1], 2.0)  # one task for each row, shared among the threads
"""

from .control import either, lanes, loop, share, unrolled, when
from .parameters import (
    Bytes,
    Double,
    Float,
    Floats,
    Int,
    Ints,
    Numbers,
    OutBytes,
    OutDoubles,
    OutFloats,
    OutInts,
    OutNumbers,
    OutStrided,
    OutStridedNumbers,
    OutWords,
    Strided,
    StridedNumbers,
)
from .pointer import Pointer, scratch
from .value import Value, constant, maximum, minimum, select
from .variable import Variable
from .vectors import first_lanes, lane_max, lane_numbers, lane_sum, splat, transpose, width

__all__ = [
    "Bytes",
    "Double",
    "Float",
    "Floats",
    "Int",
    "Ints",
    "Numbers",
    "OutBytes",
    "OutDoubles",
    "OutFloats",
    "OutInts",
    "OutNumbers",
    "OutStrided",
    "OutStridedNumbers",
    "OutWords",
    "Pointer",
    "Strided",
    "StridedNumbers",
    "Value",
    "Variable",
    "constant",
    "either",
    "first_lanes",
    "lane_max",
    "lane_numbers",
    "lane_sum",
    "lanes",
    "loop",
    "maximum",
    "minimum",
    "scratch",
    "select",
    "share",
    "splat",
    "transpose",
    "unrolled",
    "when",
    "width",
]
