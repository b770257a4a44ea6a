"""Puts ops off, and runs them together when a value is needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import call
from threading import RLock
from typing import Any
from weakref import ref

from .._core import CPU, Array, TensorData, namespace_of, state
from .._core.promise import Promise
from .._core.released_memory import ReleasedMemory
from .._dispatch import OpNode, Tensor
from .._dispatch.deferring import recorders, run_now
from .._dispatch.exposure import exposed, is_array, owner_of
from .._dispatch.graph.view import current_edge
from .._dispatch.plans.plan import Plan
from .._dispatch.plans.view_plan import ViewPlan
from .._dispatch.plans.write_plan import WritePlan
from .._kernels.cpu.runtime.host import vector_width
from .._kernels.threads import get_num_threads
from .gpu_program import GpuProgram
from .program import Program
from .step import Step
from .variants import Variants

# A stretch ends after so many ops, or bytes made by products, since it holds all its inputs.
LONGEST, HEAVIEST = 1024, 1 << 26
MOST_REMEMBERED = 1 << 16  # ops, in steps and in programs; then all is forgotten


class Recorder:
    """It serves one thread at a time. Others may call ``settle``, ``holding`` and ``flush``.

    Autograd's graph, version counters and all checks go on at once, just as they do eagerly.

    Attributes:
        log: If it is a list, it gets each program that runs, and each op that runs eagerly.
    """

    def __init__(self) -> None:
        self.lock = RLock()
        self.log: list[Any] | None = None
        self._machine = 0, 0
        self.forget()

    def suit_the_machine(self) -> None:
        """Programs are cut for a number of threads, and compiled for a width of vector."""
        if self._machine != (now := (get_num_threads(), vector_width())):
            self._machine = now
            self.forget()

    def forget(self) -> None:
        """Empties the caches. Nothing may be put off."""
        self._root, self._remembered = Step(), 0
        self._variants: dict[Plan, Variants] = {}
        self._views: dict[tuple[Any, ...], Promise] = {}
        self._start()

    def _start(self) -> None:
        self._last = self._root
        self._stream: Any = None  # a GPU's, from when the stretch began
        self._numbers: list[int] = []
        self._inputs: list[Array] = []
        self._slots: dict[int, int] = {}  # each input's buffer, by its id: they count down from -1
        self._owners: dict[int, int] = {}  # how many inputs lie in each block of memory
        self._written: set[int] = set()  # of those blocks
        self._holders: list[ref[Tensor]] = []  # of promises

    def run(self, plan: Any, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        """Takes the place of ``plan.run``."""
        if len(recorders) > 1 and plan.native:
            for other in tuple(recorders):
                if other is not self:
                    other.settle(operands, plan.overwrites)
        if type(plan) is ViewPlan:
            return self._view(plan, operands, arrays, edges)
        if type(plan) is WritePlan:
            if self._variants_of(plan).find(operands) and self._may_write(plan, operands, edges):
                target = plan.run(operands, [], edges)
                with self.lock:
                    self._last, numbers, _ = self._find(plan, operands, target)
                    self._numbers += numbers
                return target
        else:
            with self.lock:
                result = (known := self._find(plan, operands)) and self._take(*known)
            if result is not None:
                return result if edges is None else _with_history(plan, operands, edges, result)
        result = run_now(plan, operands, edges)
        if self.log is not None and plan.native:
            self.log.append((plan, self._variants_of(plan).refusal or "it meets shared memory"))
        return result

    def repeat(self, op: Any, operands: Sequence[Any]) -> Any:
        """All of ``bind``, for an op that has followed this stretch before; else None.

        It is only a shortcut, by which a tiny op costs less than it does eagerly.
        """
        with self.lock:
            if (known := self._last.shortcuts.get(op)) is None:
                return None
            try:
                for x in operands:
                    if not isinstance(x, TensorData):
                        known = known[type(x)][x]
                    elif type(data := x._data) is Promise:
                        known = known[data]
                    else:
                        known = known[x._spec][self._slots.get(id(data)) or self._admit(data)]
                step, numbers, plan = known[None]
            except KeyError:
                return None
            edges: Any = None
            for at in plan.tracked if state.grad_enabled else ():
                x = operands[at]
                if (edge := x._edge if x._view is None else current_edge(x)) is not None:
                    if plan.fused:
                        return None
                    edges = edges or [None] * len(operands)
                    edges[at] = edge
            result = self._take(step, numbers, plan)
        return result if edges is None else _with_history(plan, operands, edges, result)

    def _take(self, step: Step, numbers: Sequence[int], plan: Any) -> Any:
        """Adds a step to the stretch, and gives tensors that hold the promises of its results."""
        self._last = step
        self._numbers += numbers
        if not plan.several:
            self._holders.append(ref(result := step.results[0]()))
            return result
        results = []
        for make in step.results:
            if make is not None:
                self._holders.append(ref(make := make()))
            results.append(make)
        return tuple(results)

    def _variants_of(self, plan: Plan) -> Variants:
        if (variants := self._variants.get(plan)) is None:
            if self._remembered > MOST_REMEMBERED:  # which ops that all run eagerly can reach too
                self.flush()
                self.forget()
            self._remembered += 8
            variants = self._variants[plan] = Variants(plan)
        return variants

    def _find(self, plan: Plan, operands: Sequence[Any], target: Any = None) -> Any:
        """The step that the op leads to, its numbers and its plan; None if it can't be put off."""
        variants = self._variants_of(plan)
        if (found := variants.find(operands)) is None:
            return None
        recipe, numbers = found
        if self._last.count >= LONGEST or (self._last.weight > HEAVIEST and recipe.has_calls):
            self.flush()
        elif self._last is not self._root and self._last.device is not recipe.device:
            self.flush()
        given = list(operands)
        for at in variants.tensors:
            given[at] = data = operands[at]._data
            if type(data) is not Promise:
                if not _is_ours(data):
                    return None
                given[at] = self._slots.get(id(data)) or self._admit(data)
        # Writes are in order only if the stretch meets their block of memory as one array.
        writes = target is not None and type(target._data) is not Promise
        if any(given[at] is None for at in variants.tensors) or (
            writes and self._owners[_block(target._data)] > 1
        ):
            self.flush()
            return self._find(plan, operands, target)
        if writes:
            self._written.add(_block(target._data))
        wiring = {at: given[at] for at in variants.tensors}
        branches = len(self._last.following)
        known = self._last.follow(self, recipe, wiring), numbers, plan
        self._remembered += len(self._last.following) - branches
        if self._last is self._root and recipe.device is not CPU:  # which needs this every time
            self._stream = namespace_of(recipe.device).cuda.get_current_stream()
        elif target is None and variants.is_told_by(operands):
            path: list[Any] = [plan.op]
            for x, key in zip(operands, given, strict=True):
                path += (
                    ()
                    if type(key) is Promise
                    else [x._spec if isinstance(x, TensorData) else type(x)]
                )
                path.append(key)
            self._last.add_shortcut(path, known)
        return known

    def _admit(self, array: Array) -> int | None:
        """An input's buffer; or None if it is exposed, or may overlap one that is written to."""
        if not is_array(array):
            return None
        if (block := id(owner_of(array))) in exposed or block in self._written:
            return None
        self._owners[block] = self._owners.get(block, 0) + 1
        self._inputs.append(array)
        slot = self._slots[id(array)] = -len(self._inputs)
        return slot

    def _may_write(self, plan: WritePlan, operands: Sequence[Any], edges: Any) -> bool:
        """Not if a source shares the target's memory in another way, or a hook may read it."""
        target = operands[plan.writes[0]]
        for x in operands:
            if isinstance(x, TensorData):
                data = x._data
                if type(data) is not Promise and not _is_ours(data):
                    return False
                if data is not target._data and _block(data) == _block(target._data):
                    return False
        return edges is None or state.saved_tensor_hooks is None

    def _view(self, plan: ViewPlan, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        with self.lock:
            arrays[0] = source = operands[0]._data
            if type(source) is not Promise:
                return plan.run(operands, arrays, edges)
            arrays[0] = None
            view = plan.run(operands, arrays, edges)
            key = source.buffer, view._offset, view._spec
            if (promise := self._views.get(key)) is None:
                promise = self._views[key] = Promise(self, *key[:2], view._spec.strides)
                self._remembered += 1
            view._data = promise
            self._holders.append(ref(view))
            return view

    def holding(self, make: Callable[..., Tensor], *arguments: Any) -> Tensor:
        """Calls a function that copies a promise to a new tensor, and remembers that tensor."""
        with self.lock:
            self._holders.append(ref(tensor := make(*arguments)))
            return tensor

    def settle(self, operands: Sequence[Any], writing: bool) -> None:
        """Flushes if the stretch makes or writes one of these tensors; or reads one, if asked."""
        with self.lock:
            blocks = self._owners if writing else self._written
            for x in operands if self._last is not self._root else ():
                if isinstance(x, TensorData):
                    if type(data := x._data) is Promise:
                        concerned = data.recorder is self
                    else:  # of a sparse tensor, a dense one may hold the values
                        concerned = blocks and (not is_array(data) or _block(data) in blocks)
                    if concerned:
                        return self.flush()

    def flush(self) -> None:
        """Runs the stretch, and gives its arrays to the tensors that still hold promises."""
        with self.lock:
            last, numbers, inputs, stream = self._last, self._numbers, self._inputs, self._stream
            holders: list[Any] = [
                x for x in map(call, self._holders) if x is not None and type(x._data) is Promise
            ]
            self._start()
            if last is self._root:
                return
            try:
                wanted = frozenset([x._data.buffer for x in holders])
                if (program := last.programs.get(wanted)) is None:
                    kind = Program if last.device is CPU else GpuProgram
                    program = last.programs[wanted] = kind(last, wanted)
                    self._remembered += last.count
                _deliver(program.run(numbers, inputs, stream), holders)
            except BaseException as error:  # no memory, or Ctrl-C
                _abandon(
                    holders,
                    ReleasedMemory(
                        f"this tensor has no values: {error!r} stopped the compiled code"
                    ),
                )
                raise
            if self.log is not None:
                self.log.append(program)
            if self._remembered > MOST_REMEMBERED:
                self.forget()


def _with_history(plan: Any, operands: Sequence[Any], edges: Any, result: Any) -> Any:
    if plan.several:
        (node := OpNode(plan, operands, edges, None)).lead_to(result)
        node._compiled = True
    elif result._dtype._differentiable:
        node = OpNode(plan, operands, edges, result)
        result._edge, node._compiled = (node, 0, result._spec), True
    return result


def _is_ours(data: Any) -> bool:
    return is_array(data) and id(owner_of(data)) not in exposed


def _block(data: Any) -> int:
    return ~data.buffer if type(data) is Promise else id(owner_of(data))


def _deliver(buffers: dict[int, Array], holders: Sequence[Any]) -> None:
    views: dict[Promise, Array] = {}  # tensors that shared a promise go on to share an array
    for x in holders:
        promise, storage = x._data, x._storage
        array = buffers[promise.buffer]
        if storage is not None:
            storage.array = array
            if promise.offset is not None:
                array = views.setdefault(promise, storage.view(x._spec, promise.offset))
        x._data = array


def _abandon(holders: Sequence[Any], lost: Any) -> None:
    for x in holders:
        if type(x._data) is Promise:
            x._data = lost
            if x._storage is not None:
                x._storage.array = lost
