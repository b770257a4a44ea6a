"""The element-wise passes of ``channel_norms``, whose terms differ from channel to channel.

The terms are a (count, sets, channels) array. The input is channels-last, or row-major planes.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..._core import Array
from .language import Int, Numbers, OutNumbers, Pointer, Value, lanes, loop, maximum, minimum, share
from .launching import task_count
from .runtime.kernel import kernel


def _vectors(
    task: Value, tasks: Value, terms: Pointer, count: int, sets: Value, rows: Value,
    channels: Value, plane: Value, by_planes: bool,
) -> Iterator[tuple[Value, Value | None, list[Value]]]:  # fmt: skip
    """Where each vector of a task starts, its mask and its terms. A set has so many ``rows``."""
    tables = [terms + k * sets * channels for k in range(count)]
    if by_planes:
        for number in loop(*share(task, tasks, sets * rows * channels)):
            own = [t[number // (rows * channels) * channels + number % channels] for t in tables]
            for at, mask in lanes(number * plane, number * plane + plane):
                yield at, mask, own
        return
    start, stop = share(task, tasks, sets * rows)
    for s in loop(start // rows, (stop + rows - 1) // rows):
        for row in loop(maximum(start, s * rows), minimum(stop, s * rows + rows)):
            for c, mask in lanes(channels):
                yield row * channels + c, mask, [t.load(s * channels + c, mask) for t in tables]


@kernel
def _standardise(
    task: Int, tasks: Int, x: Numbers, y: OutNumbers, terms: Numbers, sets: Int, rows: Int,
    channels: Int, plane: Int, *, by_planes: bool,
) -> None:  # fmt: skip
    sizes = sets, rows, channels, plane
    for at, mask, (centre, scale, shift) in _vectors(task, tasks, terms, 3, *sizes, by_planes):
        y.store(at, (x.stream(at, mask) - centre) * scale + shift, mask)


@kernel
def _input_gradient(
    task: Int, tasks: Int, x: Numbers, grad: Numbers, out: OutNumbers, terms: Numbers, sets: Int,
    rows: Int, channels: Int, plane: Int, *, by_planes: bool,
) -> None:  # fmt: skip
    sizes = sets, rows, channels, plane
    for at, mask, own in _vectors(task, tasks, terms, 4, *sizes, by_planes):
        centre, scale, shift, slope = own
        through_statistics = (x.stream(at, mask) - centre) * slope + shift
        out.store(at, grad.stream(at, mask) * scale + through_statistics, mask)


def _sizes(x: Array, terms: Array, by_planes: bool) -> tuple[int, int, int, int, int]:
    _, sets, channels = terms.shape
    plane = x.size // (len(x) * channels) if by_planes else 1
    rows = x.size // (sets * channels * plane)
    return task_count(x.size, x.size), sets, rows, channels, plane


def standardise(x: Array, y: Array, terms: Array, by_planes: bool) -> None:
    """``y = (x - centre) * scale + shift``. It may be ``x`` itself."""
    tasks, *sizes = _sizes(x, terms, by_planes)
    _standardise(tasks, tasks, x, y, terms, *sizes, by_planes=by_planes)


def input_gradient(x: Array, grad: Array, out: Array, terms: Array, by_planes: bool) -> None:
    """``out = grad * scale + shift + (x - centre) * slope``. It may be ``grad`` itself."""
    tasks, *sizes = _sizes(x, terms, by_planes)
    _input_gradient(tasks, tasks, x, grad, out, terms, *sizes, by_planes=by_planes)
