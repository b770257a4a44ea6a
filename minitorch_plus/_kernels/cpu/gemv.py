"""Products with a row or two. B is read once, so packing it would only double the traffic."""

from __future__ import annotations

from .language import (
    Floats,
    Int,
    Ints,
    OutFloats,
    Strided,
    Variable,
    first_lanes,
    lane_sum,
    lanes,
    loop,
    minimum,
    share,
    splat,
    when,
    width,
)
from .runtime.kernel import kernel

GROUP = 4  # independent sums, which hide the latency of an addition
DOTS = 8  # columns at a time, while the next as many are asked for
SLAB = 32  # rows of B that are streamed side by side


@kernel
def dot_columns(
    task: Int, a: Floats, b: Strided, c: OutFloats, bias: Floats, b_batch: Ints, b_step: Int,
    m: Int, n: Int, k: Int, pieces: Int,
) -> None:  # fmt: skip
    """For a B whose columns are contiguous, as a layer's weight is: a dot product for each."""
    batch = task // pieces
    start, stop = share(task % pieces, pieces, n)
    for first in loop(start, stop, DOTS):
        numbers = [minimum(first + g, stop - 1) for g in range(DOTS)]
        columns = [b + (b_batch[batch] + j * b_step) for j in numbers]
        for i in loop(batch * m, batch * m + m):
            sums = [Variable(splat(0.0)) for _ in numbers]
            for at, mask in lanes(k):
                x = a.load(i * k + at, mask)
                for total, column in zip(sums, columns, strict=True):
                    total.value += x * column.load(at, mask)
                    column.prefetch(at + DOTS * b_step)
            for total, j in zip(sums, numbers, strict=True):
                c[i * n + j] = lane_sum(total.value)
                with when(bias.exists):
                    c[i * n + j] += bias[j]


@kernel
def combine_rows(
    task: Int, a: Floats, b: Strided, c: OutFloats, bias: Floats, b_batch: Ints, b_step: Int,
    m: Int, n: Int, k: Int, pieces: Int,
) -> None:  # fmt: skip
    """For a B whose rows are contiguous: a weighted sum of them, a band of columns at a time."""
    batch, band = task // pieces, GROUP * width()
    start, stop = share(task % pieces, pieces, (n + band - 1) // band)
    for top in loop(0, k, SLAB):
        for j in loop(start * band, stop * band, band):
            places = [j + g * width() for g in range(GROUP)]
            masks = [first_lanes(n - at) for at in places]
            for i in loop(batch * m, batch * m + m):
                sums = [Variable(splat(0.0)) for _ in places]
                for step in loop(top, minimum(top + SLAB, k)):
                    x, row = splat(a[i * k + step]), b + (b_batch[batch] + step * b_step)
                    for total, at, mask in zip(sums, places, masks, strict=True):
                        total.value += x * row.load(at, mask)
                before = bias.unless(top > 0, c + i * n)
                for total, at, mask in zip(sums, places, masks, strict=True):
                    earlier = before.load_or_zero(at, mask)
                    c.store(i * n + at, total.value + earlier, mask)
