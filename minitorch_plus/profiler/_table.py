"""Rows of a profile as text."""

from __future__ import annotations

from collections.abc import Sequence

from ._function_event_avg import FunctionEventAvg


def format_table(
    rows: Sequence[FunctionEventAvg],
    total: float,
    peak_memory: int,
    name_width: int,
    shapes_width: int,
    stack_width: int,
) -> str:
    """A table with the columns that have something in them."""
    columns = {
        "Name": [_clipped(row.key, name_width) for row in rows],
        "Layer": [_clipped(row.layer, name_width) for row in rows],
        "Self CPU %": [f"{row.self_cpu_time_total / (total or 1):.1%}" for row in rows],
        "Self CPU": [_time(row.self_cpu_time_total) for row in rows],
        "CPU total": [_time(row.cpu_time_total) for row in rows],
        "CPU time avg": [_time(row.cpu_time) for row in rows],
        "Min": [_time(row.cpu_time_min) for row in rows],
        "Max": [_time(row.cpu_time_max) for row in rows],
        "CPU Mem": [_size(row.cpu_memory_usage) for row in rows],
        "# of Calls": [str(row.count) for row in rows],
        "Kernel": [row.kernel for row in rows],
        "FLOPs": [f"{row.flops:,}" if row.flops else "" for row in rows],
        "Input Shapes": [_clipped(str(row.input_shapes or ""), shapes_width) for row in rows],
        "Source Location": [_clipped(" < ".join(row.stack), stack_width) for row in rows],
    }
    padded = []
    for title, cells in columns.items():
        if any(cells) or title == "Name":
            width = max(map(len, [title, *cells]))
            pad = str.ljust if title in ("Name", "Layer") else str.rjust
            padded.append([pad(cell, width) for cell in (title, "-" * width, *cells)])
    lines = ["  ".join(cells).rstrip() for cells in zip(*padded, strict=True)]
    footer = f"Self CPU time total: {_time(total)}", f"Peak memory: {_size(peak_memory)}"
    return "\n".join([*lines, lines[1], *footer])


def _clipped(text: str, width: int) -> str:
    text = text if text.isprintable() else repr(text)[1:-1]
    return text if len(text) <= width else text[: max(width - 3, 0)] + "..."


def _time(microseconds: float) -> str:
    for unit, scale in (("s", 1e6), ("ms", 1e3)):
        if microseconds >= scale:
            return f"{microseconds / scale:.3f}{unit}"
    return f"{microseconds:.1f}us"


def _size(nbytes: int) -> str:
    for unit, scale in (("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)):
        if nbytes >= scale:
            return f"{nbytes / scale:.2f} {unit}"
    return f"{nbytes} B"
