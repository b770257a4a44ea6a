"""A formula over any number of arrays, as a job. The compiler's loops become these."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..._core import Shape
from ..._core.arrays import address
from ..._core.strides import contiguous_strides
from ..ir.formula import is_long
from ..striding import merged
from . import walk
from .formula_loops import APART, WIDEST, effort_of, moves_of, walk_formula
from .jobs import CONSTANT, Job
from .language import Pointer, Value, width
from .language.parameters import ANY, Parameter
from .language.trace import I64, POINTER, VOID, Trace
from .language.vectors import vectors_of
from .launching import task_count
from .rendering import read_numbers
from .runtime import compiler

MOST_KERNELS = 1024  # that stay loaded, besides those that a cached program uses


def record_kernel(
    text: str, dtypes: Sequence[Any], moves: Sequence[int], registers: int, module: Any
) -> None:
    """Its words are the count of tasks, the layout, an address for each place, and the numbers."""
    with Trace(module, "kernel", VOID, [POINTER, I64, POINTER]) as trace:
        arguments, task, trace.scratch = trace.function.args
        words = Pointer(arguments, I64)
        arrays = {
            place: Parameter(None, ANY).holding(dtype).read(words + (2 + place))
            for place, dtype in enumerate(dtypes)
        }
        with vectors_of(registers):
            numbers = read_numbers(text, words + (2 + len(arrays)), ())
            layout, how = Pointer.at(words[1], I64), dict(enumerate(moves))
            walk_formula(Value(task), words[0], layout, arrays, text, how, numbers)  # type: ignore[arg-type]


@functools.lru_cache(maxsize=MOST_KERNELS)
def _loaded(
    text: str, dtypes: tuple[Any, ...], moves: tuple[int, ...], registers: int, lanes: int
) -> Any:
    """No size is among the arguments, so a new one compiles nothing."""
    record = partial(record_kernel, text, dtypes, moves, registers)
    with compiler.lock:
        engine = compiler.engine_of(record)
    return engine.get_global_value_address("kernel"), engine, record


def fused_job(
    text: str, shape: Shape, steps: Sequence[Shape], dtypes: Sequence[Any],
    words: Sequence[tuple[int, int]], reduces: bool, tasks: int = 0,
) -> Job:  # fmt: skip
    """``steps`` has each array's strides in elements. ``words`` are the arrays, then the numbers.

    The job ``keeps`` the function that records its kernel, first.
    """
    outer = len(shape) - reduces  # a row that is reduced must not run into the next
    order = contiguous_strides(shape[:outer])
    dims = [[size, *own] for size, _, *own in merged(shape[:outer], [order, *steps])]
    if reduces:
        dims.append([shape[-1], *[own[-1] for own in steps]])
    moves = moves_of(dims[-1][1:])
    # The widest vectors suit a series, but would waste most of their lanes on a short row.
    fills = len(dims) == 1 or dims[-1][0] % WIDEST == 0
    registers = 4 if is_long(text) and fills and not reduces else 2
    registers = 1 if "float64" in text or APART in moves else min(registers, WIDEST // width())
    function, engine, record = _loaded(text, tuple(dtypes), moves, registers, width())
    tasks = tasks or task_count(math.prod(shape) * effort_of(text), math.prod(shape[:outer]))
    layout = walk.describe(dims)
    head = (CONSTANT, tasks), (CONSTANT, address(layout))
    return Job(function, tasks, [*head, *words], (record, engine, layout))
