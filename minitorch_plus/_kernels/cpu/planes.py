"""The sums of ``channel_norms`` for row-major input, where each channel of an image is one run."""

from __future__ import annotations

from ..._core import Array
from ..allocation import empty
from ..widening import wide
from . import columns
from .language import (
    Int,
    Numbers,
    OutNumbers,
    Pointer,
    Value,
    Variable,
    constant,
    loop,
    select,
    share,
)
from .language.trace import F64
from .launching import task_count, whole_lines
from .rows import TOGETHER, row_moments, row_sums
from .runtime.kernel import kernel

SMALLEST_PLANE = 32
PAGES = 4096  # floats in a few pages


def suits(x: Array) -> bool:
    """Whether ``x`` is row-major, with planes that fill a few vectors."""
    return x.flags.c_contiguous and x.size >= SMALLEST_PLANE * len(x) * x.shape[1]


def _start(number: Value, image: Value, images: Value, channels: Value, plane: Value) -> Value:
    """Where one image's plane lies, for the channel ``number``, counted through the sets."""
    return ((number // channels * images + image) * channels + number % channels) * plane


def _to_next(images: Value, channels: Value, plane: Value) -> Value:
    """How far ahead to ask for memory. Small planes end before the hardware catches on."""
    return select((images > 1) & (plane <= PAGES), channels * plane, 0)


@kernel
def _moments(
    task: Int, tasks: Int, x: Numbers, mean: OutNumbers, variance: OutNumbers, count: Int,
    images: Int, channels: Int, plane: Int,
) -> None:  # fmt: skip
    for number in loop(*share(task, tasks, count)):
        centre, squares = (Variable(constant(0.0, F64)) for _ in range(2))
        for image in loop(images):  # Chan's rule joins each plane to those before it
            row = x + _start(number, image, images, channels, plane)
            own, square = row_moments(row, plane, _to_next(images, channels, plane))
            shift = own - centre.value
            centre.value += shift / (image + 1)
            squares.value += square + shift * (own - centre.value) * plane
        mean[number] = centre.value
        variance[number] = squares.value / (images * plane)


def _gradient_terms(
    x: Pointer, grad: Pointer, centre: Value, plane: Value, ahead: Value
) -> list[Value]:
    def terms(at: Value, mask: Value | None) -> list[Value]:
        x.prefetch(at + ahead)
        grad.prefetch(at + ahead)
        g = grad.load(at, mask)
        return [g, g * (x.load(at, mask) - centre)]

    return row_sums(plane, terms, 2, x.number, TOGETHER)


@kernel
def _gradient_sums(
    task: Int, tasks: Int, x: Numbers, grad: Numbers, mean: Numbers, sums: OutNumbers, count: Int,
    images: Int, channels: Int, plane: Int,
) -> None:  # fmt: skip
    ahead = _to_next(images, channels, plane)
    for number in loop(*share(task, tasks, count)):
        totals = [Variable(constant(0.0, F64)) for _ in range(2)]
        for image in loop(images):
            at = _start(number, image, images, channels, plane)
            terms = _gradient_terms(x + at, grad + at, mean[number], plane, ahead)
            for total, term in zip(totals, terms, strict=True):
                total.value += term.to(F64)
        for k, total in enumerate(totals):
            at = (number // channels * 2 + k) * columns.pitch(channels) + number % channels
            sums[at] = total.value


def _sizes(x: Array, sets: int) -> tuple[int, int, int, int]:
    return sets * x.shape[1], len(x) // sets, x.shape[1], x.size // (len(x) * x.shape[1])


def moments(x: Array, sets: int) -> tuple[Array, Array]:
    """The mean and the variance of each channel of each set."""
    mean, variance = (empty((sets, x.shape[1]), wide(x.dtype)) for _ in range(2))
    tasks = task_count(x.size, mean.size)
    _moments(tasks, tasks, x, mean, variance, *_sizes(x, sets))
    return mean, variance


def gradient_sums(grad: Array, x: Array, mean: Array) -> Array:
    """The sums of the gradient and of its product with ``x - mean``, as partial totals."""
    sets, channels = mean.shape
    sums = empty((sets, 1, 2, whole_lines(channels)), mean.dtype)
    tasks = task_count(x.size, mean.size)
    _gradient_sums(tasks, tasks, x, grad, mean, sums, *_sizes(x, sets))
    return sums
