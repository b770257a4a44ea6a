"""Events in the Trace Event Format."""

from __future__ import annotations

import gzip
import json
import os
from collections.abc import Mapping, Sequence
from typing import Any

from ..serialization._files.atomic import replacing
from ._function_event import FunctionEvent

# Viewers that paste a trace into a web page then can't take a name for markup.
_ESCAPES = str.maketrans({mark: f"\\u{ord(mark):04x}" for mark in "<>&"})


def write_trace(
    events: Sequence[FunctionEvent],
    peak_memory: int,
    metadata: Mapping[str, Any],
    path: str | os.PathLike[str],
) -> None:
    """Writes the whole file, or leaves what was there."""
    origin = min((event.start_ns for event in events), default=0)
    trace = {
        **metadata,
        "traceEvents": [_entry(event, origin) for event in events],
        "displayTimeUnit": "ms",
        "otherData": {"peak_memory": peak_memory},
    }
    data = json.dumps(trace).translate(_ESCAPES).encode()
    with replacing(path) as file:
        file.write(gzip.compress(data) if os.fspath(path).endswith(".gz") else data)


def _entry(event: FunctionEvent, origin: int) -> dict[str, Any]:
    details = {
        "layer": event.layer,
        "Input Dims": event.input_shapes,
        "bytes": event.cpu_memory_usage,
        "kernels": [f"{name}: {kind}" for name, kind in sorted(event.kernels)],
        "flops": event.flops,
        "stack": event.stack,
    }
    return {
        "name": event.key,
        "cat": event.phase,
        "ph": "X",
        "ts": (event.start_ns - origin) / 1000,
        "dur": event.cpu_time_total,
        "pid": os.getpid(),
        "tid": event.thread,
        "args": {name: value for name, value in details.items() if value},
    }
