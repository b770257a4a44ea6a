"""Fourier transforms of many rows, one in each lane, by Stockham's algorithm.

A strip holds the real and the imaginary part of each point in turn. For each factor ``p`` of the
length, one pass joins ``p`` transforms of length ``span`` into one of length ``p * span``, from one
strip to the other; the results come out in order. The inverse is the same with the two parts
swapped. A length with a large prime factor becomes a convolution, as Bluestein showed. Rows that
are few or very long are folded into matrices, whose columns and then rows are transformed.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..._core import Array, Shape
from ..allocation import empty
from ..reference.copying import copy, copy_into
from ..table_cache import remembered
from .language import (
    Double,
    Int,
    Ints,
    Numbers,
    OutNumbers,
    Pointer,
    Value,
    Variable,
    loop,
    scratch,
    select,
    splat,
    when,
    width,
)
from .launching import task_count
from .runtime import host
from .runtime.kernel import kernel
from .strips import bundles, read_strip, strip_size, write_strip

SMALL = 1 << 12
UNROLLED, LARGEST_FACTOR = (4, 2, 3, 5), 100

Complex: TypeAlias = tuple[Value, Value]


class _Points(NamedTuple):
    """A strip of complex numbers."""

    real: Pointer
    imag: Pointer

    def read(self, at: Value) -> Complex:
        return self.real.load(at * (2 * width())), self.imag.load(at * (2 * width()))

    def write(self, at: Value, z: Complex) -> None:
        self.real.store(at * (2 * width()), z[0])
        self.imag.store(at * (2 * width()), z[1])


def _plus(a: Complex, b: Complex) -> Complex:
    return a[0] + b[0], a[1] + b[1]


def _minus(a: Complex, b: Complex) -> Complex:
    return a[0] - b[0], a[1] - b[1]


def _turned(z: Complex, roots: Pointer, power: Value) -> Complex:
    cos, sin = roots[2 * power], roots[2 * power + 1]
    return z[0] * cos - z[1] * sin, z[0] * sin + z[1] * cos


def _twins(even: Complex, odd: Complex) -> tuple[Complex, Complex]:
    """``even + i * odd`` and ``even - i * odd``: a frequency and its negative."""
    return (even[0] - odd[1], even[1] + odd[0]), (even[0] + odd[1], even[1] - odd[0])


def _butterfly(z: Sequence[Complex]) -> list[Complex]:
    """The transform of 2, 4 or an odd number of points."""
    if (p := len(z)) == 2:
        return [_plus(*z), _minus(*z)]
    if p == 4:
        (a, b), (c, d) = _butterfly(z[::2]), _butterfly(z[1::2])
        third, first = _twins(b, d)
        return [_plus(a, c), first, _minus(a, c), third]
    pairs = {r: _butterfly([z[r], z[p - r]]) for r in range(1, p // 2 + 1)}
    out = [z[0]] * p
    for q, (total, _) in pairs.items():
        roots: Any = [(cmath.rect(1, -2 * math.pi * q * r / p), *pair) for r, pair in pairs.items()]
        even: Any = [sum([a[k] * w.real for w, a, _ in roots], z[0][k]) for k in (0, 1)]
        terms = [[b[k] * w.imag for w, _, b in roots] for k in (0, 1)]
        odd: Any = [sum(rest, first) for first, *rest in terms]
        out[0], (out[q], out[p - q]) = _plus(out[0], total), _twins(even, odd)
    return out


def _unrolled_pass(
    source: _Points, target: _Points, roots: Pointer, n: Value, span: Value, p: int
) -> None:
    apart, groups = n // p, n // (span * p)
    for group in loop(groups):
        for k in loop(span):
            z = [source.read(group * span + k + r * apart) for r in range(p)]
            z[1:] = [_turned(z[r], roots, k * groups * r) for r in range(1, p)]
            for q, point in enumerate(_butterfly(z)):
                target.write((group * p + q) * span + k, point)


def _odd_pass(
    source: _Points, target: _Points, roots: Pointer, n: Value, span: Value, p: Value
) -> None:
    apart, groups = n // p, n // (span * p)
    for group in loop(groups):
        for k in loop(span):
            first, to = group * span + k, group * p * span + k
            for r in loop(1, p):
                at = first + r * apart
                source.write(at, _turned(source.read(at), roots, k * groups * r))
            for q in loop(p // 2 + 1):
                sums, power = [Variable(splat(0, roots.number)) for _ in range(4)], Variable(0)
                for r in loop(p):
                    z = source.read(first + r * apart)
                    for m, total in enumerate(sums):
                        total.value += z[m % 2] * roots[2 * power.value + m // 2]
                    following = power.value + q * apart
                    power.value = select(following < n, following, following - n)
                a, b, c, d = (total.value for total in sums)
                up, down = _twins((a, b), (c, d))
                target.write(to + select(q > 0, p - q, 0) * span, down)
                target.write(to + q * span, up)


@kernel
def _transform(
    task: Int, tasks: Int, x: Numbers, y: OutNumbers, roots: Numbers, factors: Ints, passes: Int,
    rows: Int, n: Int, given: Int, parts_given: Int, kept: Int, parts_kept: Int, inverse: Int,
    mirrored: Int, scale: Double,
) -> None:  # fmt: skip
    """A row has ``given`` points in ``x`` and ``kept`` in ``y``, each of one or two parts."""
    strips = scratch(x.number), scratch(x.number) + strip_size(2 * n)
    zero, start = splat(0, x.number), _Points(strips[0], strips[0] + width())
    for bundle in bundles(task, tasks, rows):
        read_strip(strips[0], x, bundle, given * parts_given, 3 - parts_given)
        for at in loop(select(parts_given < 2, given, 0)):
            start.imag.store(at * (2 * width()), zero)
        for at in loop(given, n):
            start.write(at, (zero, zero))
        with when(mirrored > 0):
            _drop_lone_imaginary_parts(start, n)
            for at in loop(given, n):
                real, imag = start.read(n - at)
                start.write(at, (real, -imag))
        span = Variable(1)
        for number in loop(passes):
            p, odd = factors[number], (number & 1) > 0
            source, target = (
                _Points(strip + inverse * width(), strip + (1 - inverse) * width())
                for strip in (strips[0].unless(odd, strips[1]), strips[1].unless(odd, strips[0]))
            )
            for radix in UNROLLED:
                with when(p.equals(radix)):
                    _unrolled_pass(source, target, roots, n, span.value, radix)
            with when(p > max(UNROLLED)):
                _odd_pass(source, target, roots, n, span.value, p)
            span.value *= p
        result = strips[0].unless((passes & 1) > 0, strips[1])
        with when(parts_given < 2):
            _drop_lone_imaginary_parts(_Points(result, result + width()), n)
        write_strip(result, y, bundle, kept * parts_kept, 3 - parts_kept, scale.to(x.number))


def _drop_lone_imaginary_parts(spectrum: _Points, n: Value) -> None:
    """A frequency that is its own mirror image is real, in the spectrum of a real signal."""
    spectrum.imag.store(0, 0.0)
    spectrum.imag.store(select((n & 1) > 0, 0, n * width()), 0.0)


@remembered
def _factors(n: int) -> Array:
    """Those that a pass can take. Their product falls short if there is a larger one."""
    found = []
    for p in (*UNROLLED, *range(7, LARGEST_FACTOR, 2)):
        while n % p == 0:
            found.append(p)
            n //= p
    return np.array(found, np.int64)


@remembered
def _roots(n: int, itemsize: int) -> Array:
    return np.exp(np.arange(n) * (-2j * np.pi / n)).view(np.float64).astype(f"f{itemsize}")


@remembered
def _working_length(n: int) -> int:
    if math.prod(_factors(n).tolist()) == n:
        return n
    return min([odd << ((2 * n - 2) // odd).bit_length() for odd in (1, 3, 5, 9)])


@remembered
def _chirp(n: int, inverse: bool, dtype: np.dtype[Any]) -> tuple[Array, Array]:
    """``exp(-iπk²/n)``, and the spectrum of its conjugate as a circular filter."""
    chirp = np.exp(np.arange(n) ** 2 % (2 * n) * ((1j if inverse else -1j) * np.pi / n))
    taps = np.zeros(_working_length(n), complex)
    taps[:n], taps[:-n:-1] = chirp.conj(), chirp[1:].conj()
    return chirp.astype(dtype), (np.fft.fft(taps) / len(taps)).astype(dtype)


@remembered
def _fold(n: int, inverse: bool, dtype: np.dtype[Any]) -> Array:
    """The turns between the two steps, for a matrix of ``n`` points that is about square."""
    height = min(np.cumprod(_factors(n)).tolist()[:-1], key=lambda side: side + n // side)
    powers = np.outer(np.arange(n // height), np.arange(height))
    return np.exp(powers * ((2j if inverse else -2j) * np.pi / n)).astype(dtype).T


def _by_convolution(x: Array, kept: int, n: int, inverse: bool, scale: float) -> Array:
    chirp, spectrum = _chirp(n, inverse, kind := np.result_type(x, np.complex64))
    wide, found = (empty((*x.shape[:-1], size), kind) for size in (len(spectrum), kept))
    _rows(x * chirp[: x.shape[-1]], wide, len(spectrum), False, False, 1.0)
    wide *= spectrum
    _rows(wide, found, len(spectrum), True, False, scale)
    found *= chirp[:kept]
    return found


def _by_folding(x: Array, kept: int, n: int, inverse: bool, scale: float) -> Array:
    turns = _fold(n, inverse, np.result_type(x, np.complex64))
    points = empty((*x.shape[:-1], n), turns.dtype)
    points[..., : x.shape[-1]], points[..., x.shape[-1] :] = x, 0
    matrices = _along(points.reshape(-1, *turns.shape), 1, turns.shape[0], inverse, 1.0)
    matrices *= turns
    matrices = _along(matrices, 2, turns.shape[1], inverse, scale)
    return _row_major(matrices.swapaxes(1, 2)).reshape(points.shape)[..., :kept]


def _rows(x: Array, y: Array, n: int, inverse: bool, mirrored: bool, scale: float) -> None:
    """Transforms the last axis of one row-major array, with zeros up to ``n``, into another."""
    real, factors, rows = x.real.dtype, _factors(n), x.size // x.shape[-1]
    fits = 2 * strip_size(2 * n) * real.itemsize <= host.SCRATCH_BYTES
    smooth = _working_length(n) == n
    if smooth and fits and (2 * rows >= width() or n < SMALL):
        tasks = task_count(4 * rows * n, -(-rows // width()))
        sizes = [size for z in (x, y) for size in (z.shape[-1], z.itemsize // real.itemsize)]
        _transform(
            tasks, tasks, x.view(real), y.view(real), _roots(n, real.itemsize), factors,
            len(factors), rows, n, *sizes, int(inverse), int(mirrored), scale,
        )  # fmt: skip
        return
    lone = ..., slice(None, None, n if n % 2 else n // 2)  # frequencies that are their own mirrors
    if mirrored:  # the real part is the same as if the others counted twice
        x = x.copy()
        x[..., 1 : (n + 1) // 2] *= 2
        x.imag[lone] = 0
    found = (_by_folding if smooth else _by_convolution)(x, y.shape[-1], n, inverse, scale)
    if x.dtype.kind == "f":
        found.imag[lone] = 0
    copy_into(y, found)


def _row_major(x: Array) -> Array:
    if x.flags.c_contiguous:
        return x
    bits = np.int64 if x.itemsize == 8 else x.dtype  # which has a quick transposition
    return copy(x.view(bits)).view(x.dtype)


def _along(
    x: Array, axis: int, n: int, inverse: bool, scale: float, real: bool = False,
    mirrored: bool = False,
) -> Array:  # fmt: skip
    x = _row_major(x.swapaxes(axis, -1))
    kind = x.real.dtype if real else np.result_type(x, np.complex64)
    y = empty((*x.shape[:-1], n // 2 + 1 if x.dtype.kind == "f" else n), kind)
    _rows(x, y, n, inverse, mirrored, scale)
    return y.swapaxes(axis, -1)


def _in_turn(x: Array, axes: Shape, inverse: bool, power: float) -> Array:
    for axis in axes:
        x = _along(x, axis, x.shape[axis], inverse, x.shape[axis] ** -power)
    return x


def _suits(x: Array, kinds: str, axes: Shape) -> bool:
    return x.size >= SMALL and x.dtype.char in kinds and bool(axes)


def transform(x: Array, axes: Shape, inverse: bool, power: float) -> Any:
    return _in_turn(x, axes[::-1], inverse, power) if _suits(x, "FD", axes) else NotImplemented


def to_half(x: Array, axes: Shape, power: float) -> Any:
    return _in_turn(x, axes[::-1], False, power) if _suits(x, "fd", axes) else NotImplemented


def from_half(x: Array, axes: Shape, lengths: Shape, power: float, mirrored: bool) -> Any:
    *others, n = lengths
    if not _suits(x, "FD", axes) or [*others, n // 2 + 1] != [x.shape[axis] for axis in axes]:
        return NotImplemented
    return _along(_in_turn(x, axes[:-1], True, power), axes[-1], n, True, n**-power, True, mirrored)
