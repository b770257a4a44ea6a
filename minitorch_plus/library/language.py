"""The language of our CPU kernels, for your own. It needs ``llvmlite``.

A kernel is a function that runs once, on stand-ins, and so records native code. Python's loops and
``if`` happen at that time; ``loop``, ``lanes`` and ``when`` happen when the kernel runs.

``Int`` and ``Float`` are numbers. ``Floats`` and ``Ints`` are the elements of a ``float32`` or
``int64`` tensor in row-major order, and ``OutFloats`` and ``OutInts`` may be written to. ``x[i]``
is one element; ``x.load(i, mask)`` and ``x.store(i, vector, mask)`` move a vector of them. Values
have Python's arithmetic, ``abs``, and ``<``, ``<=``, ``>`` and ``>=``. **Nothing checks an index.**
"""

from .._kernels.cpu.language import (
    Float,
    Floats,
    Int,
    Ints,
    OutFloats,
    OutInts,
    Variable,
    lane_max,
    lane_sum,
    lanes,
    loop,
    maximum,
    minimum,
    select,
    share,
    splat,
    when,
)
from .._kernels.cpu.language.functions import erf, exp, log, sigmoid, sqrt, tanh
from ._tensor_kernel import kernel

__all__ = [
    "Float",
    "Floats",
    "Int",
    "Ints",
    "OutFloats",
    "OutInts",
    "Variable",
    "erf",
    "exp",
    "kernel",
    "lane_max",
    "lane_sum",
    "lanes",
    "log",
    "loop",
    "maximum",
    "minimum",
    "select",
    "share",
    "sigmoid",
    "splat",
    "sqrt",
    "tanh",
    "when",
]
