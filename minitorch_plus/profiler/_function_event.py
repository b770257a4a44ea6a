"""One call, as the profiler saw it."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from time import perf_counter_ns

_thread_id = getattr(threading, "get_native_id", threading.get_ident)  # a browser has no threads


class FunctionEvent:
    """One call of a function, its backward, or a ``record_function`` block.

    Attributes:
        key: Its name, such as ``tanh`` or ``tanh_backward``.
        phase: ``"forward"``, ``"backward"``, or ``"region"`` for a block.
        layer: The module that made the call, such as ``Net.encoder.0``; empty if none did.
        input_shapes: Those of its tensor arguments, under ``record_shapes``.
        stack: The user's lines that led to it, innermost first, under ``with_stack``.
        self_cpu_memory_usage: The bytes of the new tensors that its ops made.
        flops: The arithmetic in its forward ops, under ``with_flops``.
        kernels: Pairs of a kernel's name and ``"tuned"`` or ``"reference"``.
        cpu_parent: The event that it happened in, if any.
        cpu_children: Those that happened in it.
    """

    def __init__(self, key: str, phase: str, layer: str, parent: FunctionEvent | None) -> None:
        self.key = self.name = key
        self.phase, self.layer = phase, layer
        self.input_shapes: list[list[int]] = []
        self.stack: list[str] = []
        self.self_cpu_memory_usage = self.flops = 0
        self.kernels: set[tuple[str, str]] = set()
        self.cpu_parent = parent
        self.cpu_children: list[FunctionEvent] = []
        if parent is not None:
            parent.cpu_children.append(self)
        self.thread = _thread_id()
        self.start_ns = self.end_ns = perf_counter_ns()

    @property
    def cpu_time_total(self) -> float:
        """Microseconds on the clock, from its start to its end."""
        return (self.end_ns - self.start_ns) / 1000

    cpu_time = cpu_time_total

    @property
    def self_cpu_time_total(self) -> float:
        """The part of that time that was not in a child."""
        inside = sum(child.cpu_time_total for child in self.cpu_children)
        return max(self.cpu_time_total - inside, 0.0)

    @property
    def cpu_memory_usage(self) -> int:
        """The bytes allocated by it and its children."""
        return self.self_cpu_memory_usage + sum(c.cpu_memory_usage for c in self.cpu_children)

    @property
    def kernel(self) -> str:
        """``"tuned"``, ``"reference"`` or ``"mixed"``; empty if nothing was computed."""
        return kind_of(self.kernels)

    def __repr__(self) -> str:
        return f"<FunctionEvent {self.key!r} {self.cpu_time_total:.1f}us>"


def kind_of(kernels: Iterable[tuple[str, str]]) -> str:
    """One word for the kernels that ran."""
    kinds = {kind for _, kind in kernels}
    return "mixed" if len(kinds) > 1 else "".join(kinds)
