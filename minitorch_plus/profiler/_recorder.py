"""The interpreter that turns ops into events."""

from __future__ import annotations

import sys
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from threading import get_ident
from time import perf_counter_ns
from types import FrameType
from typing import Any

from .._core import TensorData, state
from .._core.device import gpus_in_use
from .._core.gpu import activate
from .._dispatch import Interpreter, Primitive, ViewPrimitive
from .._dispatch.action import Action
from .._dispatch.filled import Filled
from .._dispatch.graph.node import Node, next_sequence, nodes_since
from .._kernels import dispatch
from .._kernels.buffer_pool import pool
from .._ops.custom.custom_call import CustomCall
from . import _call_site, _flops
from ._function_event import FunctionEvent
from ._memory_meter import MemoryMeter

_DIVISIONS = {"__truediv__": "div", "__rtruediv__": "div", "__itruediv__": "div_"}


class Recorder(Interpreter):
    """Gives all the ops of one call one event, and all their backward nodes another."""

    def __init__(self, record_shapes: bool, with_stack: bool, with_flops: bool) -> None:
        self.record_shapes, self.with_stack, self.with_flops = record_shapes, with_stack, with_flops
        self.thread: int | None = None  # the one that is being recorded
        self._call: list[Any] = []  # the outermost public call: its name, arguments and event
        self._origins: weakref.WeakKeyDictionary[Node, FunctionEvent] = weakref.WeakKeyDictionary()
        self._open: list[FunctionEvent] = []
        self._running: FunctionEvent | None = None  # kernels are booked to this one
        self._kernels_seen = 0
        self.clear()

    def clear(self) -> None:
        """Forgets what was recorded."""
        self.events: list[FunctionEvent] = []
        self.meter = MemoryMeter()
        # The latest backward event, with its pass and the forward event that it answers.
        self._latest: tuple[FunctionEvent, weakref.ref[Any], FunctionEvent | None] | None = None

    def attach(self) -> None:
        """Starts to record this thread, unless it is doing so."""
        if self.thread is None:
            self.thread = get_ident()
            dispatch.add_listener(self._kernel_ran)
            pool.watchers.append(self._pool_grew)
            self.__enter__()

    def detach(self) -> None:
        """Stops recording, unless it has."""
        if self.thread is not None:
            if self.thread != get_ident():
                raise RuntimeError("a profile must be stopped by the thread that started it")
            self.__exit__()
            pool.watchers.remove(self._pool_grew)
            dispatch.remove_listener(self._kernel_ran)
            self.thread = self._latest = None

    def call(
        self, function: Callable[..., Any], proceed: Callable[..., Any], /, *args: Any, **named: Any
    ) -> Any:
        name = function.__name__
        if name in ("__getitem__", "__setitem__", *_DIVISIONS):
            name = _DIVISIONS.get(name, name.strip("_"))
        if self._call or name.startswith("__") or name == "backward":
            return proceed(*args, **named)
        self._call = [name.lower(), [args, [x for key, x in named.items() if key != "out"]], None]
        try:
            return proceed(*args, **named)
        finally:
            self._call = []

    def process(self, op: Primitive, inputs: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        if isinstance(op, Action) and not isinstance(op, CustomCall):
            return proceed(op, *inputs)
        event = self._event_of(op, inputs, sys._getframe())
        outer, self._running, seen = self._running, event, self._kernels_seen
        try:
            before, result = next_sequence(), proceed(op, *inputs)
        finally:
            event.end_ns = _time_when_done()
            self._running = outer
        if not isinstance(op, ViewPrimitive):
            if seen == self._kernels_seen:
                event.kernels.add((_name_of(op), "reference"))
            results = result if isinstance(result, tuple) else (result,)
            event.self_cpu_memory_usage += self.meter.count(results, inputs)
            if self.with_flops and event.phase == "forward":
                event.flops += sum(count for _, count in _flops.counts(op, inputs, result))
        self._origins.update(dict.fromkeys(nodes_since(before, result), event))
        return result

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        origin, event = self._origins.get(node), self._latest_of_this_pass()
        if origin is not None and origin is self._running:  # a node that recomputes its forward
            return proceed()
        if event is None or origin is None or self._latest is None or self._latest[2] is not origin:
            key = f"{origin.key}_backward" if origin else _call_site.snake_case(node.name())
            event = self._new_event(key, "backward", origin.layer if origin else "")
            if origin is not None:
                event.input_shapes, event.stack = origin.input_shapes, origin.stack
        with self._inside(event, absorbs=True):
            grads = proceed()
        self._latest = event, weakref.ref(state.backward_pass), origin
        return grads

    @contextmanager
    def span(self, key: str, operands: Sequence[Any] | None = None) -> Iterator[None]:
        """An event for a block. With operands it is one call, and its ops get no events."""
        phase = "region" if operands is None else "forward"
        event = self._described_event(key, phase, operands or (), sys._getframe())
        with self._inside(event, absorbs=operands is not None):
            yield

    @contextmanager
    def _inside(self, event: FunctionEvent, absorbs: bool) -> Iterator[None]:
        outer = self._running
        self._open.append(event)
        if absorbs:
            self._running = event
        try:
            yield
        finally:
            event.end_ns = _time_when_done()
            self._open.remove(event)  # not always the last: coroutines interleave
            if absorbs:
                self._running = outer

    def _event_of(self, op: Primitive, inputs: Sequence[Any], frame: FrameType) -> FunctionEvent:
        # Between two nodes, gradients are summed and stored: that counts for their maker.
        if (event := self._running or self._latest_of_this_pass()) is not None:
            return event
        if not self._call:
            return self._described_event(_name_of(op), "forward", inputs, frame)
        name, arguments, event = self._call
        if event is None:
            event = self._described_event(name, "forward", _tensors_in(arguments, 4), frame)
            self._call[2] = event
        return event

    def _latest_of_this_pass(self) -> FunctionEvent | None:
        latest, running = self._latest, state.backward_pass
        return latest[0] if latest and running is not None and latest[1]() is running else None

    def _described_event(
        self, key: str, phase: str, operands: Iterable[Any], frame: FrameType
    ) -> FunctionEvent:
        event = self._new_event(key, phase, _call_site.running_layer(frame))
        if self.record_shapes:
            event.input_shapes = [list(x.shape) for x in operands if isinstance(x, TensorData)]  # type: ignore[attr-defined]
        if self.with_stack:
            event.stack = _call_site.user_lines(frame)
        event.start_ns = event.end_ns = perf_counter_ns()
        return event

    def _new_event(self, key: str, phase: str, layer: str) -> FunctionEvent:
        event = FunctionEvent(key, phase, layer, self._open[-1] if self._open else None)
        self.events.append(event)
        return event

    def _kernel_ran(self, name: str, tuned: bool) -> None:
        if self._running is not None and self.thread == get_ident():
            self._kernels_seen += 1
            self._running.kernels.add((name, "tuned" if tuned else "reference"))

    def _pool_grew(self) -> None:
        self.meter.sample()


def _time_when_done() -> int:
    """The clock, once the GPUs have done what is queued, so that an op is booked its own time."""
    for index in tuple(gpus_in_use):
        activate(index).cuda.runtime.deviceSynchronize()
    return perf_counter_ns()


def _tensors_in(value: Any, depth: int) -> Iterator[Any]:
    if isinstance(value, TensorData):
        yield value
    elif depth and isinstance(value, tuple | list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _tensors_in(item, depth - 1)


def _name_of(op: Primitive) -> str:
    if isinstance(op, Filled):  # such as the 1 from which a backward pass starts
        return "full"
    if isinstance(op, CustomCall):
        return op.name()
    return _call_site.snake_case(op.name().removesuffix("Backward"))
