"""Puts ops off, and runs them together when a value is needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from threading import RLock
from typing import Any
from weakref import ref

from .._core import CPU, TensorData, namespace_of, state
from .._core.promise import Promise
from .._dispatch import OpNode
from .._dispatch.deferring import recorders
from .._dispatch.graph.view import current_edge
from .._dispatch.plans.plan import Plan
from .._dispatch.plans.view_plan import ViewPlan
from .._dispatch.plans.write_plan import WritePlan
from .._kernels.cpu.runtime.host import vector_width
from .._kernels.threads import get_num_threads
from .replays import Replays, run_noted
from .step import Step
from .stretch import Stretch, block_of, is_ours
from .variants import Variants

# A stretch ends after so many ops, or bytes made by products, since it holds all its inputs.
LONGEST, HEAVIEST = 1024, 1 << 26
MOST_REMEMBERED = 1 << 16  # ops, in steps and in programs; then all is forgotten
PLAN_WEIGHT = 8  # ops, for what is known of one plan
_RUNNING = Stretch(Step())  # in place of one that runs: a signal's handler can add nothing to it


class Recorder:
    """It serves one thread at a time. Others may call ``settle``, ``holding`` and ``flush``.

    Autograd's graph, version counters and all checks go on at once, just as they do eagerly.

    Attributes:
        log: If it is a list, it gets each program that runs, and each op that runs eagerly.
    """

    def __init__(self) -> None:
        self.log: list[Any] | None = None
        self._lock, self._machine, self.replays = RLock(), (0, 0), Replays(self)
        self._forget()

    def suit_the_machine(self) -> None:
        """Programs are cut for a number of threads, and compiled for a width of vector."""
        if self._machine != (now := (get_num_threads(), vector_width())):
            self._machine = now
            self._forget()

    def _forget(self) -> None:
        self._root, self._remembered = Step(), 0
        self._stretch = Stretch(self._root)
        self._variants: dict[Plan, Variants] = {}
        self._views: dict[tuple[Any, ...], Promise] = {}
        self.replays.forget()

    def run(self, plan: Any, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        """Takes the place of ``plan.run``."""
        for other in tuple(recorders) if len(recorders) > 1 and plan.native else ():
            if other is not self:
                other.settle(operands, plan.overwrites)
        if type(plan) is ViewPlan:
            return self._view(plan, operands, arrays, edges)
        if not plan.native:  # it binds other ops
            return plan.run(operands, arrays, edges)
        with self._lock:
            variants = self._variants.get(plan) or self._meet(plan)
            found = None if self._stretch is _RUNNING else variants.find(operands)
            found = found if found and _may_wait(variants, operands, edges) else None
            if found and type(plan) is WritePlan:
                target = plan.run(operands, [], edges)
                step = self._step(found, variants, operands, target)
                self._stretch.take(step, found[1], True)
                return target
            if found:
                step = self._step(found, variants, operands)
                result = self._stretch.take(step, found[1], plan.several)
        if found:
            return result if edges is None else _with_history(plan, operands, edges, result)
        if self._stretch.last.count or self._stretch is _RUNNING or Promise in map(type, arrays):
            self.settle(operands, plan.overwrites)
            arrays = [x._data if isinstance(x, TensorData) else x for x in operands]
        if self.log is not None:
            self.log.append((plan, variants.refusal or "it meets shared memory"))
        if self.replays.script is not None:
            return run_noted(plan, operands, arrays, edges)
        return plan.run(operands, arrays, edges)

    def repeat(self, op: Any, operands: Sequence[Any]) -> Any:
        """All of ``bind``, for an op that has followed this stretch before; else None.

        It is only a shortcut, by which a tiny op costs about what it does eagerly.
        """
        with self._lock:
            stretch = self._stretch
            if (known := stretch.last.shortcuts.get(op)) is None:
                return None
            try:
                for x in operands:
                    if not isinstance(x, TensorData):
                        known = known[type(x)][x]
                    elif type(data := x._data) is Promise:  # type: ignore[comparison-overlap]
                        known = known[data]
                    else:
                        known = known[x._spec][stretch.slots.get(id(data)) or stretch.admit(data)]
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
            if numbers or plan.several:
                result = stretch.take(step, numbers, plan.several)
            else:  # the same, worth saving a call
                stretch.last, result = step, step.results[0]()
                stretch.holders.append(ref(result))
        return result if edges is None else _with_history(plan, operands, edges, result)

    def _meet(self, plan: Plan) -> Variants:
        self._remembered += PLAN_WEIGHT
        if self._remembered > MOST_REMEMBERED:  # which ops that all run eagerly can reach too
            self.flush()
        variants = self._variants[plan] = Variants(plan)
        return variants

    def _step(
        self, found: Any, variants: Variants, operands: Sequence[Any], target: Any = None
    ) -> Step:
        """The step that an op leads to. If it can't join the stretch, that runs first."""
        (recipe, numbers), stretch = found, self._stretch
        last, wiring = stretch.last, dict[int, Any]()
        for at in variants.tensors:
            data = operands[at]._data
            known = data if type(data) is Promise else stretch.slots.get(id(data))
            wiring[at] = known or stretch.admit(data)
        is_full = last.count >= LONGEST or (last.weight > HEAVIEST and recipe.has_calls)
        if (
            is_full
            or (last.count and last.device is not recipe.device)
            or None in wiring.values()
            or not (target is None or stretch.claim(target._data))
        ):
            self.flush()
            return self._step(found, variants, operands, target)
        branches = len(last.following)
        step = last.follow(self, recipe, wiring)
        self._remembered += len(last.following) - branches
        if not last.count and recipe.device is not CPU:  # which a shortcut would not note
            stretch.stream = namespace_of(recipe.device).cuda.get_current_stream()
        elif target is None and variants.is_told_by(operands):
            path = _path(variants.plan.op, operands, wiring)
            last.add_shortcut(path, (step, numbers, variants.plan))
        return step

    def _view(self, plan: ViewPlan, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        with self._lock:
            arrays[0] = source = operands[0]._data
            if type(source) is not Promise:
                return plan.run(operands, arrays, edges)
            arrays[0] = None
            view = self.holding(plan.run, operands, arrays, edges)
            key = source.buffer, view._offset, view._spec
            if (promise := self._views.get(key)) is None:
                promise = self._views[key] = Promise(self, *key[:2], view._spec.strides)
                self._remembered += 1
            view._data = promise
            return view

    def holding(self, make: Callable[..., Any], *arguments: Any) -> Any:
        """Calls a function that copies a promise to a new tensor, and remembers that tensor."""
        with self._lock:
            if self._stretch is _RUNNING:
                raise RuntimeError(Promise.TOO_EARLY)
            self._stretch.holders.append(ref(tensor := make(*arguments)))
            return tensor

    def settle(self, operands: Sequence[Any], writing: bool) -> None:
        """Flushes if the stretch makes or writes one of these tensors; or reads one, if asked."""
        with self._lock:
            stretch = self._stretch
            for x in operands if stretch.last.count else ():
                data: Any = x._data if isinstance(x, TensorData) else None
                if type(data) is Promise:
                    if data.recorder is self:
                        return self.flush()
                elif data is not None and stretch.touches(data, writing):
                    return self.flush()

    def flush(self) -> None:
        """Runs the stretch, and starts another."""
        with self._lock:
            if (stretch := self._stretch) is _RUNNING:
                return
            last, programs = stretch.last, len(stretch.last.programs)
            self.replays.mind_other_threads()
            try:
                self._stretch = _RUNNING
                if last.count and (program := stretch.run()) and self.log is not None:
                    self.log.append(program)
            finally:
                self._stretch = Stretch(self._root)
            self._remembered += last.count * (len(last.programs) - programs)
            if self._remembered > MOST_REMEMBERED:
                self._forget()


def _may_wait(variants: Variants, operands: Sequence[Any], edges: Any) -> bool:
    """Not on exposed memory; nor a write that a source overlaps, or that a hook may read."""
    plan, held = variants.plan, [operands[at]._data for at in variants.tensors]
    if not all(map(is_ours, held)):
        return False
    if type(plan) is not WritePlan:
        return True
    target = operands[plan.writes[0]]._data
    apart = block_of(target) not in [block_of(x) for x in held if x is not target]
    return apart and (edges is None or state.saved_tensor_hooks is None)


def _path(op: Any, operands: Sequence[Any], wiring: dict[int, Any]) -> list[Any]:
    """The keys by which ``repeat`` finds an op."""
    path = [op]
    for at, x in enumerate(operands):
        if at not in wiring:
            path += type(x), x
        else:
            path += [wiring[at]] if type(wiring[at]) is Promise else [x._spec, wiring[at]]
    return path


def _with_history(plan: Any, operands: Sequence[Any], edges: Any, result: Any) -> Any:
    if plan.several:
        (node := OpNode(plan, operands, edges, None)).lead_to(result)
        node._compiled = True
    elif result._dtype._differentiable:
        node = OpNode(plan, operands, edges, result)
        result._edge, node._compiled = (node, 0, result._spec), True
    return result
