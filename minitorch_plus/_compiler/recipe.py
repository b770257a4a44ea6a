"""What one primitive does to memory."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._core import CPU, Array, Shape, Spec, spec_of
from .._core.device import device
from .._core.dtypes import dtype_of, float64, uint8
from .._kernels.cpu import walk
from .._kernels.cpu.formula_loops import LONGEST_ROW
from .._kernels.cpu.gemm import add_parts
from .._kernels.cpu.indexed_moves import follow
from .._kernels.cpu.launching import REALS, task_count
from .._kernels.cpu.matmul import matmul
from .._kernels.ir import formula_of, steps_of
from .._kernels.ir.formula import STORES
from .access import Access
from .cut import Cut, call_jobs
from .task import Task
from .window import Window

MULTIPLY_ADDS, BYTES = 128, 32  # in a nanosecond
# The most bytes that each band of a product reads whole, and that it writes whole.
SHARED, SUMMED = 1 << 17, 1 << 15


class Recipe:
    """Tasks on buffers, which are numbered: the operands, then the results, then temporaries.

    Its methods raise ``NotImplementedError``, with the reason, for work that is best left eager.

    Attributes:
        buffers: The layouts of those that it makes; None for a result that is absent.
        shown: The specs of its results.
        several: They come as a tuple. A write has none.
        numbers: Those of its formulas, as 64-bit words.
        indices: Each operand that holds some, with its check and any more arguments for that.
        weight: The nanoseconds that its products may take, roughly.
    """

    def __init__(self, name: str, operands: int, where: device, several: bool) -> None:
        self.name, self.operands, self.device, self.several = name, operands, where, several
        self.tasks: list[Task] = []
        self.buffers: list[Spec | None] = []
        self.shown: list[Spec | None] = []
        self.numbers: list[int] = []
        self.indices: list[tuple[Any, ...]] = []
        self.has_calls, self.weight = False, 0

    def new(self, spec: Spec | None) -> Any:
        """The window on another buffer, or None for a result that is absent."""
        self.buffers.append(spec)
        number = self.operands + len(self.buffers) - 1
        return spec and Window(number, 0, spec.shape, spec.strides, spec.dtype._numpy)

    def map(self, function: Callable[..., Any], operands: Sequence[Any], out: Window) -> None:
        """``out[...] = function(*operands)``, element by element."""
        self._loop(*_formula(function, operands, out), out.shape, _slowest_first(out))

    def copy(self, source: Any, out: Window) -> None:
        """From a window or a number."""
        self.map(_same, [source], out)

    def along_rows(
        self, function: Callable[..., Any], operands: Sequence[Any], out: Window, axis: int
    ) -> None:
        """The same, for a function that reduces its last axis. ``out`` may have length 1 there."""
        shape = operands[0].shape
        if not 1 < shape[axis] <= LONGEST_ROW:
            raise NotImplementedError(f"its rows have 1 element, or over {LONGEST_ROW}")
        order = [dim for dim in _slowest_first(out) if dim != axis]
        self._loop(*_formula(function, operands, out), shape, [*order, axis], reduces=True)

    def add_rows(self, x: Window, out: Window, divisor: int = 1) -> None:
        """Sums whole rows into ``out``, which broadcasts. Each task has totals, which are added."""
        if out.size > LONGEST_ROW:
            raise NotImplementedError(f"it has over {LONGEST_ROW} sums")
        axis = max(dim for dim, size in enumerate(out.shape) if size > 1)
        count = task_count(x.size, x.size // out.size)
        parts = self.new(spec_of((count, out.size), float64, CPU))
        text, numbers, windows = _formula(_share, [x, divisor], parts.reshaped(*out.shape))
        order = [dim for dim in _slowest_first(x) if dim != axis]
        text = text.replace("store", "accumulate")
        self._loop(text, numbers, windows, x.shape, [*order, axis], reduces=True, parts=count)
        self._call(add_parts, [parts, out.reshaped(out.size)])

    def product(self, a: Window, b: Window, bias: Window | None, out: Window) -> None:
        """``out[...] = a @ b + bias``."""
        if a.dtype not in REALS:
            raise NotImplementedError("it multiplies no real floats")
        a, b = (x if x.dtype.itemsize in x.strides[-2:] else self.row_major(x) for x in (a, b))
        self._call(_product, [a, b, bias, out], _cut_product(a, b, bias, out))
        moved = (a.size + b.size + out.size) * a.dtype.itemsize
        self.weight += out.size * a.shape[-1] // MULTIPLY_ADDS + moved // BYTES

    def at_indices(
        self, action: str, picked: Window, dim: int, index: Window, plain: Window, slices: bool
    ) -> None:
        """Reads into ``plain``, or adds from it, as ``follow`` does."""
        adds = action == "add"
        if adds and dtype_of(plain.dtype)._narrow:
            raise NotImplementedError("it rounds only once")
        twin = _indexing(action, dim, slices)
        windows, axes = [index, picked, plain], [0, None, 0]
        if adds:
            windows, axes = [index, plain, picked], [0, 0, None]
        divides = not dim and index.shape and (not adds or picked.dtype.kind == "f")
        self._call(twin, windows, Cut(twin, windows, axes, adds) if divides else None)

    def row_major(self, x: Window) -> Window:
        """The window, or else a copy."""
        if not x.is_row_major:
            self.copy(x, x := self.new(spec_of(x.shape, dtype_of(x.dtype), CPU)))
        return x

    def _loop(
        self, text: str, numbers: Sequence[int], windows: Sequence[Window | None], shape: Shape,
        order: Sequence[int], reduces: bool = False, parts: int = 0,
    ) -> None:  # fmt: skip
        dims = [dim for dim in order if shape[dim] > 1]
        if len(dims) > walk.DIMS:
            raise NotImplementedError(f"it has over {walk.DIMS} dimensions")
        accesses = [x and _access(x, dims, len(shape)) for x in windows]
        sizes = tuple([shape[dim] for dim in dims])
        written = tuple([at[1] for name, _, at in steps_of(text) if name in STORES])
        first = len(self.numbers)
        task = Task(self.name, sizes, tuple(accesses), written, text, first, reduces, parts)
        self.tasks.append(task)
        self.numbers += numbers

    def _call(
        self, twin: Callable[..., Any], windows: Sequence[Any], cut: Cut | None = None
    ) -> None:
        """The last window is the result's."""
        if self.device is not CPU:
            raise NotImplementedError("a GPU has a kernel of its own for it")
        jobs, temporaries = call_jobs(twin, windows)
        others = [self.new(spec_of((size,), uint8, CPU)) for size in temporaries]
        accesses = [
            x and Access(x.buffer, x.offset, x.strides, x.dtype) for x in (*windows, *others)
        ]
        written = range(len(windows) - 1, len(accesses))
        self.tasks.append(Task(self.name, windows[-1].shape, accesses, written, jobs=jobs, cut=cut))
        self.has_calls = True


def _formula(
    function: Callable[..., Any], operands: Sequence[Any], out: Window
) -> tuple[str, list[int], list[Window | None]]:
    """Its text, in which no number is special; the numbers; and the window at each place."""
    formula, changing = formula_of(function, operands, out)
    if formula is None:
        raise NotImplementedError("it has no formula for these dtypes or numbers")
    numbers, lines = formula.numbers.tolist(), formula.text.splitlines()
    for line, (name, dtype, at) in enumerate(steps_of(formula.text)):
        if name == "changing":
            lines[line] = f"number {dtype} {len(numbers)}"
            numbers.append(int(np.float64(changing[at[0]]).view(np.int64)))
    return "\n".join(lines), numbers, [x if type(x) is Window else None for x in (*operands, out)]


def _access(x: Window, dims: Sequence[int], ndim: int) -> Access:
    strides = [x.stride_within(dim, ndim) for dim in dims]
    if strides and strides[-1] > x.dtype.itemsize and x.dtype.itemsize in strides:
        raise NotImplementedError("an operand is transposed, which a copy in tiles does faster")
    while strides and not strides[-1]:
        strides.pop()
    return Access(x.buffer, x.offset, tuple(strides), x.dtype)


def _slowest_first(x: Window) -> list[int]:
    return sorted(range(len(x.shape)), key=lambda dim: -x.strides[dim])


def _same(x: Any) -> Any:
    return x


def _share(x: Array, divisor: int) -> Array:
    return x if divisor == 1 else x.astype(np.float64) / divisor


@functools.cache
def _indexing(action: str, dim: int, slices: bool) -> Callable[..., Any]:
    def twin(index: Array, source: Array, target: Array) -> Any:
        picked, plain = (source, target) if action == "read" else (target, source)
        return follow(picked, dim, index, plain, action, slices)

    return twin


def _product(a: Array, b: Array, bias: Array | None, out: Array) -> Any:
    return matmul(a, b, bias, out.dtype, 0)


def _cut_product(a: Window, b: Window, bias: Window | None, out: Window) -> Cut | None:
    """Each band reads all of B, or else gives a share of the whole result. That must be small."""
    if len(b.shape) > 2 or not (rows := a.joined(len(a.shape) - 1)):
        return None
    out = out.reshaped(rows.shape[0], b.shape[1])
    if rows.strides[0] != a.dtype.itemsize or rows.shape[0] >= b.shape[0]:
        return Cut(_product, [rows, b, bias, out], [0, None, None, 0]) if b.span <= SHARED else None
    if bias or out.span > SUMMED or a.dtype.itemsize == 2:
        return None
    return Cut(_product, [rows, b, None, out], [1, 0, None, None])
