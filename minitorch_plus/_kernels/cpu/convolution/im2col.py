"""col2im, in which each pixel gathers from the windows that met it, so no two tasks collide."""

from __future__ import annotations

import math
from typing import Any

from ...._core import Array
from ...reference.convolution.geometry import Geometry
from ...reference.window import Window
from ..language import Floats, Int, Ints, OutFloats, Variable, lanes, loop
from ..launching import floats, packed, task_count
from ..runtime.kernel import kernel
from ..triples import INPUT, rows as table_rows, sorted_triples


@kernel
def _add_windows(
    task: Int, tasks: Int, padded: OutFloats, rows: Floats, table: Ints, images: Int, outputs: Int,
    groups: Int, taps: Int, channels: Int,
) -> None:  # fmt: skip
    for number, image, _, pairs in table_rows(table, task, tasks, images):
        for group in loop(groups):
            target = padded + (number * groups + group) * channels
            source = rows + (image * outputs * groups + group) * taps * channels
            for c, mask in lanes(channels):
                total = Variable(target.load(c, mask))
                for output, tap in pairs():
                    total.value += source.load((output * groups * taps + tap) * channels + c, mask)
                target.store(c, total.value, mask)


def add_windows(padded: Array, rows: Array, g: Geometry) -> Any:
    if not floats(padded, rows) or not padded.flags.c_contiguous:
        return NotImplemented
    window = Window(g.padded_size, g.output, g.kernel, g.stride, (0,) * len(g.size), g.dilation)
    tasks, table = task_count(2 * rows.size, padded.size), sorted_triples(window, INPUT).table
    sizes = len(padded), math.prod(g.output), g.groups, g.taps, padded.shape[-1]
    _add_windows(tasks, tasks, padded, packed(rows), table, *sizes)
    return None
