"""Puts ops off, and runs them together when a value is needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from threading import RLock
from typing import Any
from weakref import ref

from numpy import ndarray

from .._core import Array, TensorData, state
from .._core.promise import Promise
from .._core.released_memory import ReleasedMemory
from .._dispatch import OpNode, Tensor
from .._dispatch.deferring import recorders, run_now
from .._dispatch.exposure import exposed, owner_of
from .._dispatch.plans.plan import Plan
from .._dispatch.plans.view_plan import ViewPlan
from .._dispatch.plans.write_plan import WritePlan
from .._dispatch.wrapping import wrap, wrap_hidden
from .._kernels.cpu.runtime.host import vector_width
from .._kernels.threads import get_num_threads
from .program import Program
from .step import Step
from .variants import Found, Variants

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
        self._numbers: list[int] = []
        self._inputs: list[Array] = []
        self._slots: dict[int, int] = {}  # each input's place among those, by its id
        self._owners: dict[int, int] = {}  # how many inputs lie in each block of memory
        self._written: set[int] = set()  # of those blocks
        self._holders: list[ref[Tensor]] = []  # of promises

    def run(self, plan: Any, operands: Sequence[Any], edges: Any) -> Any:
        """Takes the place of ``plan.run``."""
        if len(recorders) > 1:
            for other in tuple(recorders):
                if other is not self and plan.native:
                    other.settle(operands, plan.overwrites)
        if type(plan) is ViewPlan:
            return self._view(plan, operands, edges)
        variants = self._variants.get(plan) or self._meet(plan)
        if found := variants.only or variants.find(operands):
            if type(plan) is WritePlan:
                if self._may_write(plan, operands, edges):
                    target = plan.run(operands, [], edges)
                    self._record(found, variants.tensors, operands, target)
                    return target
            elif results := self._record(found, variants.tensors, operands, None):
                if edges is not None and plan.several:
                    (node := OpNode(plan, operands, edges, None)).lead_to(results)
                    node._compiled = True
                elif edges is not None and (result := results[0])._dtype._differentiable:
                    node = OpNode(plan, operands, edges, result)
                    result._edge, node._compiled = (node, 0, result._spec), True
                return tuple(results) if plan.several else results[0]
        result = run_now(plan, operands, edges)
        if self.log is not None and plan.native:
            self.log.append((plan, "it touches shared memory" if found else variants.refusal))
        return result

    def _meet(self, plan: Plan) -> Variants:
        if self._remembered > MOST_REMEMBERED:  # which ops that are never put off can reach too
            with self.lock:
                self.flush()
                self.forget()
        self._remembered += 8
        variants = self._variants[plan] = Variants(plan)
        return variants

    def _record(
        self, found: Found, tensors: Sequence[int], operands: Sequence[Any], target: Any
    ) -> list[Any] | None:
        """Gives tensors that hold the results' promises, or None if the op can't be put off."""
        recipe, numbers = found
        with self.lock:
            last = self._last
            if last.count >= LONGEST or (last.weight > HEAVIEST and recipe.tasks[-1].jobs):
                self.flush()
            key: list[Any] = [recipe]
            for at in tensors:
                data = operands[at]._data
                if type(data) is not Promise and (data := self._slots.get(id(data))) is None:
                    if not _is_ours(array := operands[at]._data):
                        return None
                    if not self._admit(array):
                        return self._record(found, tensors, operands, target)
                    data = len(self._inputs) - 1
                key.append(data)
            if target is not None and type(array := target._data) is not Promise:
                if self._owners[owner := id(owner_of(array))] > 1:
                    self.flush()
                    return self._record(found, tensors, operands, target)
                self._written.add(owner)
            step = self._last.following.get(known := tuple(key)) or self._branch(known, tensors)
            self._last = step
            self._numbers += numbers
            results: list[Any] = []
            for made in step.results:
                if made is not None:
                    made = wrap_hidden(*made) if made[1].form else wrap(*made)
                    self._holders.append(ref(made))
                results.append(made)
            return results

    def _admit(self, array: Array) -> bool:
        """Takes in an array. If it may overlap one that is written to, the stretch ends instead."""
        if (owner := id(owner_of(array))) in self._written:
            self.flush()
            return False
        self._owners[owner] = self._owners.get(owner, 0) + 1
        self._slots[id(array)] = len(self._inputs)
        self._inputs.append(array)
        return True

    def _branch(self, key: tuple[Any, ...], tensors: Sequence[int]) -> Step:
        recipe, *given = key
        operands = [dict(zip(tensors, given, strict=True)).get(at) for at in range(recipe.operands)]
        self._remembered += 1
        step = self._last.following[key] = self._last.then(self, recipe, operands)
        return step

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

    def _view(self, plan: ViewPlan, operands: Sequence[Any], edges: Any) -> Any:
        with self.lock:
            source = operands[0]._data
            if type(source) is not Promise:
                return plan.run(operands, [source, *operands[1:]], edges)
            view = plan.run(operands, [None, *operands[1:]], edges)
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
                        concerned = blocks and (type(data) is not ndarray or _block(data) in blocks)
                    if concerned:
                        return self.flush()

    def flush(self) -> None:
        """Runs the stretch, and gives its arrays to the tensors that still hold promises."""
        with self.lock:
            last, numbers, inputs = self._last, self._numbers, self._inputs
            holders: list[Any] = [
                x
                for held in self._holders
                if (x := held()) is not None and type(x._data) is Promise
            ]
            self._start()
            if last is self._root:
                return
            try:
                wanted = frozenset([x._data.buffer for x in holders])
                if (program := last.programs.get(wanted)) is None:
                    program = last.programs[wanted] = Program(last, wanted)
                    self._remembered += last.count
                _deliver(program.run(numbers, inputs), holders)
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


def _is_ours(data: Any) -> bool:
    return type(data) is ndarray and id(owner_of(data)) not in exposed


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
