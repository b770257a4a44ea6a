"""Events or rows, and the ways to look at them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from ._chrome_trace import write_trace
from ._function_event import FunctionEvent
from ._function_event_avg import FunctionEventAvg
from ._table import format_table


class EventList(list[Any]):
    """A list of ``FunctionEvent`` or of ``FunctionEventAvg``, which prints as a table."""

    def __init__(self, items: Iterable[Any] = (), peak_memory: int = 0) -> None:
        super().__init__(items)
        self.peak_memory = peak_memory

    @property
    def self_cpu_time_total(self) -> float:
        """All the time recorded, in microseconds, with nothing counted twice."""
        return float(sum(item.self_cpu_time_total for item in self))

    def key_averages(
        self,
        group_by_input_shape: bool = False,
        group_by_stack_n: int = 0,
        *,
        group_by_layer: bool = False,
        group_by_input_shapes: bool = False,
    ) -> EventList:
        """One row for each key, or for each key and shapes, calling lines or layer.

        PyTorch spells the first argument with an s here, and without one on a profile. Both work.
        """
        by_shape = group_by_input_shape or group_by_input_shapes
        groups: dict[Any, list[FunctionEvent]] = {}
        for event in self._events():
            layer = event.layer if group_by_layer else ""
            shapes = tuple(map(tuple, event.input_shapes)) if by_shape else ()
            stack = tuple(event.stack[:group_by_stack_n])
            groups.setdefault((event.key, event.phase, layer, shapes, stack), []).append(event)
        rows = EventList((), self.peak_memory)
        for (key, phase, layer, shapes, stack), events in groups.items():
            row = FunctionEventAvg(key, events, phase)
            row.layer, row.input_shapes, row.stack = layer, list(map(list, shapes)), list(stack)
            rows.append(row)
        return rows

    def total_average(self) -> FunctionEventAvg:
        """One row for everything."""
        return FunctionEventAvg("Total", self._events())

    def table(
        self,
        sort_by: str | None = None,
        row_limit: int = 100,
        max_src_column_width: int = 75,
        max_name_column_width: int = 55,
        max_shapes_column_width: int = 80,
        header: str | None = None,
        top_level_events_only: bool = False,
    ) -> str:
        """The rows as text, with the total time and the peak memory beneath.

        Args:
            sort_by: An attribute of a row. The largest numbers come first.
            row_limit: How many rows to show; -1 for all.
            max_src_column_width: Longer stacks are cut short.
            max_name_column_width: So are longer names.
            max_shapes_column_width: And longer lists of shapes.
            header: A line to put on top.
            top_level_events_only: Leave out what happened only inside other events.
        """
        rows = [item if isinstance(item, FunctionEventAvg) else _as_row(item) for item in self]
        if top_level_events_only:
            rows = [row for row in rows if any(e.cpu_parent is None for e in row._events)]
        if sort_by is not None:
            fields = vars(FunctionEventAvg("", ()))
            known = [name for name, x in fields.items() if isinstance(x, int | float | str)]
            if sort_by not in known:
                raise AttributeError(f"can't sort by {sort_by!r}; choose from {', '.join(known)}")
            descending = not isinstance(fields[sort_by], str)
            rows.sort(key=lambda row: getattr(row, sort_by), reverse=descending)
        widths = max_name_column_width, max_shapes_column_width, max_src_column_width
        shown = rows if row_limit < 0 else rows[:row_limit]
        text = format_table(shown, self.self_cpu_time_total, self.peak_memory, *widths)
        return text if header is None else f"{header}\n{text}"

    def export_chrome_trace(self, path: str | os.PathLike[str]) -> None:
        """Writes a timeline for Perfetto or Chrome, compressed if the path ends in ``.gz``."""
        write_trace(self._events(), self.peak_memory, {}, path)

    def _events(self) -> list[FunctionEvent]:
        return [event for item in self for event in getattr(item, "_events", (item,))]

    def __str__(self) -> str:
        return self.table()


def _as_row(event: FunctionEvent) -> FunctionEventAvg:
    row = FunctionEventAvg(event.key, [event], event.phase)
    row.layer, row.input_shapes, row.stack = event.layer, event.input_shapes, event.stack
    return row
