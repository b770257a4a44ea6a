"""Products, which go straight to cuBLAS, with their operands as they lie.

cuBLAS reads a matrix whose rows or whose columns are dense, and a stack of them that are evenly
spaced. It is column-major, so it sees each matrix transposed, and is asked for ``b.T @ a.T``.
16-bit floats go to the tensor cores, and are summed in float32.
"""

from __future__ import annotations

import functools
import importlib
import itertools
import math
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, Shape, namespace
from ..._core.arrays import address
from ..._core.strides import broadcast_shape
from ..allocation import empty
from ..reference.copying import copy_into
from ..striding import element_steps, merged
from ..widening import wide
from .hardware import AMPERE, hardware_of
from .precision import allows_tf32
from .summation import add_term, summed

# As in CUDA's headers.
_CODES = {"float32": 0, "float64": 1, "float16": 2, "complex64": 4, "complex128": 5, "bfloat16": 14}
_SINGLE, _DOUBLE, _TF32 = 68, 70, 77
_ANY_ALGORITHM, _DEFAULT_MATH, _NO_NARROW_SUMS = -1, 0, 16
_LARGEST = (1 << 31) - 1

FEW_CALLS = 3  # as many as it takes to copy both operands and multiply once
ELEMENTS_PER_CALL = 1 << 20  # that a GPU copies in the time of one more call
FEW_ROWS = 64  # in a matrix, which leave most of the tensor cores' tile empty


class _Calls(NamedTuple):
    """How cuBLAS makes a product. Each tuple of three is for ``out``, ``a`` and ``b``."""

    rows: int
    transposed: Shape
    leading: Shape  # the elements from one dense row or column to the next
    matrices: int  # in a call
    strides: Shape
    starts: list[Shape]  # of each call


class _Copy(NamedTuple):
    """An operand that must first be made row-major, and the shape to which it then broadcasts."""

    which: int
    shape: Shape


def matmul(a: Array, b: Array, bias: Array | None) -> Any:
    return _product(a, b, bias, a.dtype)


def wide_matmul(a: Array, b: Array) -> Any:
    return _product(a, b, None, wide(a.dtype))


def column_sums(rows: Array) -> Any:
    total = summed(add_term, rows, (0,), rows.dtype)
    return total if total is NotImplemented else total[0]


def takes(a: Array, b: Array) -> bool:
    """Whether cuBLAS multiplies such arrays on their GPU."""
    if a.dtype != b.dtype or _code(a.dtype) is None or not (a.size and b.size):
        return False
    return _code(a.dtype) != _CODES["bfloat16"] or hardware_of(a).generation >= AMPERE


def _product(a: Array, b: Array, bias: Array | None, dtype: np.dtype[Any]) -> Any:
    shape = *broadcast_shape(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1]
    if not takes(a, b) or max(math.prod(shape[:-1]), *b.shape[-2:]) > _LARGEST:
        return NotImplemented
    out = empty(shape, dtype, namespace(a))
    if bias is not None:
        copy_into(out, bias)  # so that the sum is rounded once
    multiply_into(out, a, b, bias is not None)
    return out


def multiply_into(out: Array, a: Array, b: Array, adds: bool = False) -> None:
    """Writes or adds ``a @ b`` to an array with dense rows, of their dtype or its wide one."""
    calls = _plan(*[(x.shape, x.strides, x.itemsize) for x in (out, a, b)])
    if isinstance(calls, _Copy):
        operands = [a, b]
        operands[calls.which] = copy_into(
            empty(calls.shape, a.dtype, namespace(a)), operands[calls.which]
        )
        return multiply_into(out, operands[0], operands[1], adds)
    blas, handle = _cublas(), namespace(out).cuda.device.get_cublas_handle()
    compute, zero, one = _arithmetic(a.dtype, allows_tf32())
    sizes = calls.transposed[2], calls.transposed[1], out.shape[-1], calls.rows, a.shape[-1]
    if a.itemsize == 2:
        blas.setMathMode(handle, _NO_NARROW_SUMS)
    try:
        for starts in calls.starts:
            result, left, right = (
                (address(x) + start * x.itemsize, _code(x.dtype), leading, stride)
                for x, start, leading, stride in zip(
                    (out, a, b), starts, calls.leading, calls.strides, strict=True
                )
            )
            head, kept = (handle, *sizes, one), one if adds else zero
            if calls.matrices == 1:
                blas.gemmEx(
                    *head, *right[:3], *left[:3], kept, *result[:3], compute, _ANY_ALGORITHM
                )
            else:
                tail = calls.matrices, compute, _ANY_ALGORITHM
                blas.gemmStridedBatchedEx(*head, *right, *left, kept, *result, *tail)
    finally:
        if a.itemsize == 2:
            blas.setMathMode(handle, _DEFAULT_MATH)  # the handle is CuPy's


@functools.lru_cache(maxsize=2048)
def _plan(*layouts: tuple[Shape, Shape, int]) -> _Calls | _Copy:
    """From the shape, strides and item size of ``out``, ``a`` and ``b``."""
    shapes = [layout[0] for layout in layouts]
    batch, (rows, depth) = shapes[0][:-2], shapes[1][-2:]
    steps = [element_steps(*layout, len(batch) + 2) for layout in layouts]
    if math.prod(batch) > 1 and not any(steps[2][:-2]):  # one large product beats many small ones
        (tall, *down), *rest = merged((*batch, rows), [own[:-1] for own in steps[:2]])
        if not rest and _reading(tall, depth, down[1], steps[1][-1]):
            batch, rows = (), tall
            steps = [(down[0], steps[0][-1]), (down[1], steps[1][-1]), steps[2][-2:]]
        elif rows < FEW_ROWS and math.prod((*batch, *shapes[2][-2:])) > ELEMENTS_PER_CALL:
            return _Copy(0, (*batch, rows, depth))
    matrices = (rows, shapes[0][-1]), (rows, depth), shapes[2][-2:]
    readings = [_reading(*size, *own[-2:]) for size, own in zip(matrices, steps, strict=True)]
    # One call goes along the longest dimension of the stack, and the host loops over any others.
    *looped, (count, *strides) = sorted(merged(batch, [own[:-2] for own in steps]))
    worth = max(FEW_CALLS, (math.prod(shapes[1]) + math.prod(shapes[2])) // ELEMENTS_PER_CALL)
    too_many = math.prod([dim[0] for dim in looped]) > worth
    for which, (shape, own) in enumerate(zip(shapes[1:], steps[1:], strict=True)):
        if readings[which + 1] is None or min(own) < 0:
            return _Copy(which, shape)
        if too_many and len(merged(batch, [steps[0][:-2], own[:-2]])) > 1:
            return _Copy(which, (*batch, *shape[-2:]))
    starts = [
        tuple([sum(i * dim[at] for i, dim in zip(index, looped, strict=True)) for at in (1, 2, 3)])
        for index in itertools.product(*[range(dim[0]) for dim in looped])
    ]
    transposed, leading = zip(*readings, strict=True)
    return _Calls(rows, transposed, leading, count, tuple(strides), starts)


def _reading(rows: int, columns: int, row_step: int, column_step: int) -> tuple[int, int] | None:
    """Whether cuBLAS must transpose a matrix, and its leading dimension; None if it can't."""
    if (columns == 1 or column_step == 1) and (rows == 1 or columns <= row_step <= _LARGEST):
        return 0, max(row_step, columns)
    if (rows == 1 or row_step == 1) and (columns == 1 or rows <= column_step <= _LARGEST):
        return 1, max(column_step, rows)
    return None


@functools.cache
def _cublas() -> Any:
    return importlib.import_module("cupy_backends.cuda.libs.cublas")


@functools.cache
def _code(dtype: np.dtype[Any]) -> int | None:
    return _CODES.get(dtype.name)


@functools.cache
def _arithmetic(dtype: np.dtype[Any], tf32: bool) -> tuple[int, int, int]:
    """cuBLAS's compute type, and the addresses of a 0 and a 1 on the host."""
    numbers = _zero_and_one(wide(dtype))
    compute = _DOUBLE if dtype.char in "dD" else _TF32 if tf32 and dtype.char in "fF" else _SINGLE
    return compute, address(numbers), address(numbers[1:])


@functools.cache
def _zero_and_one(dtype: np.dtype[Any]) -> Array:
    return np.arange(2).astype(dtype)
