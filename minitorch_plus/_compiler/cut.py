"""How a call works on only some of its rows."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .._kernels.cpu.jobs import Job, jobs_of
from .._kernels.cpu.runtime.host import vector_width
from .._kernels.threads import get_num_threads
from .window import Window


class Cut(NamedTuple):
    """The twin takes an array for each window. The last is its result.

    Attributes:
        axes: For each window, the axis along which it has the rows. One with None is read whole;
            or, if it is the result, is a sum over the rows.
        adds: The twin adds that sum to what is there.
    """

    twin: Callable[..., Any]
    windows: Sequence[Window | None]
    axes: Sequence[int | None]
    adds: bool = False

    @property
    def rows(self) -> int:
        return self.windows[0].shape[self.axes[0]]  # type: ignore[union-attr, index]

    def narrowed(self, rows: int) -> list[Any]:
        """The windows on so many rows."""
        pairs = zip(self.windows, self.axes, strict=True)
        return [x and (x if axis is None else x.narrowed(axis, 0, rows)) for x, axis in pairs]

    def jobs(self, rows: int) -> tuple[list[Job], list[int]]:
        """Those for so many rows, and the bytes of their temporaries."""
        windows = tuple([x and x._replace(buffer=0, offset=0) for x in self.narrowed(rows)])
        return _band_jobs(self.twin, windows, get_num_threads(), vector_width())


def call_jobs(twin: Callable[..., Any], windows: Sequence[Any]) -> tuple[list[Job], list[int]]:
    """``jobs_of`` a twin that may write to its last argument, or give an array like that."""
    *operands, out = [x and x.stand_in() for x in windows]
    return jobs_of(lambda *given: twin(*given, out), operands)


@functools.lru_cache(maxsize=1024)
def _band_jobs(twin: Any, windows: Sequence[Any], *machine: int) -> tuple[list[Job], list[int]]:
    """A new number of rows has the same bands, but for the last."""
    return call_jobs(twin, windows)
