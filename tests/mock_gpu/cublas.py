"""``cupy_backends.cuda.libs.cublas``: its matrix products, played by NumPy."""

import functools
import operator
from typing import NamedTuple

import numpy as np

from . import allocations, machine, runtime

CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C = range(3)
CUBLAS_GEMM_DEFAULT, CUBLAS_GEMM_DEFAULT_TENSOR_OP = -1, 99
CUBLAS_COMPUTE_16F, CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_64F = 64, 68, 70
CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_64F_PEDANTIC = 69, 71
CUBLAS_COMPUTE_32F_FAST_TF32 = 77
CUBLAS_POINTER_MODE_HOST, CUBLAS_DEFAULT_MATH = 0, 0

_DTYPES = {
    0: "float32",
    1: "float64",
    2: "float16",
    4: "complex64",
    5: "complex128",
    14: "bfloat16",
}
_SINGLE = {("float32",) * 2, ("complex64",) * 2}
_DOUBLE = {("float64",) * 2, ("complex128",) * 2}
_HALVES = {(half, out) for half in ("float16", "bfloat16") for out in (half, "float32")}
# The dtypes of operands and result that each compute type takes. CuPy lets a dtype's code name one.
_SUPPORTED = {
    **dict.fromkeys((CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_32F_PEDANTIC, 0, 4), _SINGLE | _HALVES),
    **dict.fromkeys((CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC, 1, 5), _DOUBLE),
    CUBLAS_COMPUTE_32F_FAST_TF32: _SINGLE,
}


class CUBLASError(RuntimeError):
    pass


class Product(NamedTuple):
    """``count`` products of ``(m, k)`` by ``(k, n)``, in cuBLAS's column-major terms."""

    m: int
    n: int
    k: int
    count: int
    dtype: str  # of the operands
    tf32: bool


class _Matrices(NamedTuple):
    address: int
    code: int  # of the dtype
    leading: int
    stride: int | None  # None if the address is that of a table of addresses
    op: int = CUBLAS_OP_N


def create():
    return 1 + machine.thread.device


def destroy(handle):
    pass


def setMathMode(handle, mode):
    pass


def gemmEx(
    handle, transa, transb, m, n, k, alpha, A, Atype, lda, B, Btype, ldb, beta, C, Ctype, ldc,
    computeType, algo,
):  # fmt: skip
    a, b = _Matrices(A, Atype, lda, 0, transa), _Matrices(B, Btype, ldb, 0, transb)
    _queue(handle, m, n, k, 1, alpha, a, b, beta, _Matrices(C, Ctype, ldc, 0), computeType)


def gemmStridedBatchedEx(
    handle, transa, transb, m, n, k, alpha, A, Atype, lda, strideA, B, Btype, ldb, strideB, beta,
    C, Ctype, ldc, strideC, batchCount, computeType, algo,
):  # fmt: skip
    a, b = _Matrices(A, Atype, lda, strideA, transa), _Matrices(B, Btype, ldb, strideB, transb)
    c = _Matrices(C, Ctype, ldc, strideC)
    _queue(handle, m, n, k, batchCount, alpha, a, b, beta, c, computeType)


def _batched(code, handle, transa, transb, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc, count):
    a, b = _Matrices(A, code, lda, None, transa), _Matrices(B, code, ldb, None, transb)
    _queue(handle, m, n, k, count, alpha, a, b, beta, _Matrices(C, code, ldc, None), code)


sgemmBatched, dgemmBatched, cgemmBatched, zgemmBatched = (
    functools.partial(_batched, code) for code in (0, 1, 4, 5)
)


def _queue(handle, m, n, k, count, alpha, a, b, beta, c, compute):
    dtypes = _DTYPES[a.code], _DTYPES[c.code]
    if a.code != b.code or dtypes not in _SUPPORTED.get(compute, ()):
        raise CUBLASError(f"CUBLAS_STATUS_NOT_SUPPORTED: {dtypes} with compute type {compute}")
    sizes = m, n, k, count, a.leading, b.leading, c.leading
    rows = k if a.op else m, n if b.op else k, m
    too_narrow = any(x.leading < max(1, least) for x, least in zip((a, b, c), rows, strict=True))
    if too_narrow or not all(0 <= operator.index(size) < 1 << 31 for size in sizes):
        raise CUBLASError(f"CUBLAS_STATUS_INVALID_VALUE: {sizes}")
    product = Product(m, n, k, count, dtypes[0], compute == CUBLAS_COMPUTE_32F_FAST_TF32)
    machine.note("products", product)
    if not (machine.computes and m and n and count):
        return
    places = {handle - 1, *(allocations.owner(x.address) for x in ((a, b, c) if k else (c,)))}
    if places != {machine.thread.device}:
        raise CUBLASError(
            f"CUBLAS_STATUS_EXECUTION_FAILED: the handle and operands are on {places}"
        )
    wide = np.dtype("float32" if dtypes in _HALVES else dtypes[0])
    alpha, beta = (machine.memory(address, 1, wide)[0] for address in (alpha, beta))
    runtime.current_stream().add(_multiply, product, alpha, a, b, beta, c)


def _multiply(product, alpha, a, b, beta, c):
    m, n, k, count, _, tf32 = product
    rounded = _to_tf32 if tf32 else np.asarray
    for at in range(count):
        left, right = _matrix(a, at, m, k), _matrix(b, at, k, n)
        out = _matrix(c, at, m, n)
        with np.errstate(all="ignore"):
            total = rounded(left.astype(alpha.dtype)) @ rounded(right.astype(alpha.dtype))
            total = total if alpha == 1 else alpha * total
            out[...] = total + beta * out.astype(alpha.dtype) if beta else total


def _matrix(x, at, rows, columns):
    dtype = np.dtype(_DTYPES[x.code])
    if not rows * columns:
        return np.empty((rows, columns), dtype)
    if x.stride is None:
        start = int(machine.memory(x.address, at + 1, np.uintp)[at])
    else:
        start = x.address + at * x.stride * dtype.itemsize
    shape = (columns, rows) if x.op else (rows, columns)
    size = (x.leading * (shape[1] - 1) + shape[0]) * dtype.itemsize
    strides = dtype.itemsize, x.leading * dtype.itemsize
    stored = np.ndarray(shape, dtype, machine.memory(start, size, "u1"), 0, strides)
    return stored if not x.op else stored.T if x.op == CUBLAS_OP_T else stored.T.conj()


def _to_tf32(x):
    """Rounds to ten bits after the point."""
    bits = np.ascontiguousarray(x).view("u4")
    return np.where(np.isnan(x), x, ((bits + 0x1000) & 0xFFFFE000).view(x.dtype))
