"""Turns rows on their side, so that work along a row is done for a row in each lane at once.

In a *strip*, vector ``i * spacing`` holds element ``i`` of each row. If the rows are fewer than
the lanes, the spare lanes repeat the last. A strip needs room for a whole number of squares.
"""

from __future__ import annotations

from collections.abc import Iterator

from .language import Pointer, Value, lanes, loop, minimum, share, transpose, width
from .language.value import Operand, Size


def strip_size(count: Size) -> Size:
    """The room for so many vectors, in elements."""
    return (count + 2 * width()) * width()


def bundles(task: Value, tasks: Value, rows: Value) -> Iterator[list[Value]]:
    """The row of each lane, for each of a task's strips."""
    for bundle in loop(*share(task, tasks, (rows + (width() - 1)) // width())):
        yield [minimum(bundle * width() + lane, rows - 1) for lane in range(width())]


def read_strip(
    strip: Pointer, x: Pointer, rows: list[Value], count: Value, spacing: Operand = 1
) -> None:
    """Fills a strip from rows of ``count`` elements."""
    starts = [x + row * count for row in rows]
    for at, mask in lanes(count):
        for k, vector in enumerate(transpose([start.load(at, mask) for start in starts])):
            strip.store((at + k) * spacing * width(), vector)


def write_strip(
    strip: Pointer, y: Pointer, rows: list[Value], count: Value, spacing: Operand = 1,
    scale: Value | None = None,
) -> None:  # fmt: skip
    """The way back."""
    starts = [y + row * count for row in rows]
    for at, mask in lanes(count):
        square = [strip.load((at + k) * spacing * width()) for k in range(width())]
        for start, vector in zip(starts, transpose(square), strict=True):
            start.store(at, vector if scale is None else vector * scale, mask)
