"""Puts ops off, and runs them together when a value is needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from threading import RLock
from typing import Any
from weakref import ref

from .._core import CPU, TensorData, namespace_of, state
from .._core.promise import Promise
from .._dispatch import OpNode
from .._dispatch.deferring import held_by, recorders, run_now
from .._dispatch.plans.plan import Plan
from .._dispatch.plans.view_plan import ViewPlan
from .._dispatch.plans.write_plan import WritePlan
from .._kernels.cpu.runtime.host import vector_width
from .._kernels.cpu.runtime.thread_pool import pool
from .._kernels.pending import waiting
from .._kernels.threads import get_num_threads
from .allowance import Allowance
from .recipe import Recipe
from .replays import Replays, run_noted
from .step import Step
from .stretch import Stretch, block_of, is_ours
from .variants import Variants

# A stretch ends after so many ops, or nanoseconds of products. The workers then run it while the
# next is recorded. A few ops are soon recorded, and a replay records nothing, so such a stretch
# ends only to let go of its inputs.
LONGEST, HEAVY, FEW_OPS, HEAVIEST = 1024, 350_000, 8, 16_000_000
MOST_REMEMBERED = 1 << 16  # ops, in steps and in programs; then all is forgotten
PLAN_WEIGHT = 8  # ops, for what is known of one plan
_RUNNING = Stretch(Step())  # in place of one that runs


class Recorder:
    """It serves one thread at a time. Others may call ``settle``, ``holding`` and ``flush``.

    Autograd's graph, version counters and all checks go on at once, just as they do eagerly.

    A signal's handler or a finalizer may call it while the same thread is inside. That can't run
    the stretch, or add to it: its ops run at once, and refuse a tensor that is still to come.

    Attributes:
        log: If it is a list, it gets each program that runs, and each op that runs eagerly.
    """

    def __init__(self) -> None:
        self.log: list[Any] | None = None
        self._lock, self._machine, self.replays = RLock(), (0, 0), Replays(self)
        self.allowance = Allowance()
        self._is_interrupted = self._lock._is_owned  # type: ignore[attr-defined]
        self._forget()

    def suit_the_machine(self) -> None:
        """Programs are cut for a number of threads, and compiled for a width of vector."""
        if self._machine != (now := (get_num_threads(), vector_width())):
            self._machine = now
            self._forget()
        pool.suit(now[0])

    def _forget(self) -> None:
        self._root, self._remembered = Step(), 0
        self._stretch = Stretch(self._root)
        self._variants: dict[Plan, Variants] = {}
        self._views: dict[tuple[Any, ...], Promise] = {}
        self.replays.forget()

    def run(self, plan: Any, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        """Takes the place of ``plan.run``."""
        if len(recorders) > 1 and plan.native:
            for other in [other for other in recorders if other is not self]:
                other.settle(operands, plan.overwrites)
        if self._is_interrupted():
            return run_now(plan, operands, edges)
        with self._lock:
            stretch, result = self._stretch, None
            if shortcut := stretch.last.shortcuts.get(plan):
                inputs, key, step, numbers = shortcut
                for at in inputs:
                    arrays[at] = stretch.keys.get(id(arrays[at])) or stretch.admit(arrays[at])
            if shortcut and key == arrays:
                result = stretch.take(step, numbers)
                if step.may_end:
                    self._end_if_full()
            elif type(plan) is ViewPlan:
                return self._view(plan, operands, arrays, edges)
            elif not plan.native:
                pass
            elif not (found := self._recipe(plan, operands, edges)):
                self._settle(operands, plan.overwrites)
            elif type(plan) is WritePlan:
                target = plan.run(operands, [], edges)
                self._record(*found, operands, target)
                return target
            else:
                result = self._record(*found, operands)
        if result is None:
            return self._run_now(plan, operands, edges)
        if edges is None:
            return result
        if plan.several:
            (node := OpNode(plan, operands, edges, None)).lead_to(result)
            node._compiled = True
        elif result._dtype._differentiable:
            node = OpNode(plan, operands, edges, result)
            result._edge, node._compiled = (node, 0, result._spec), True
        return result

    def _run_now(self, plan: Plan, operands: Sequence[Any], edges: Any) -> Any:
        if not plan.native:  # it binds other ops
            return plan.run(operands, [], edges)
        arrays = held_by(operands)
        if self.log is not None:
            refusal = (self._variants.get(plan) or Variants(plan)).refusal
            self.log.append((plan, refusal or "it meets shared memory"))
        if self.replays.script is not None:
            return run_noted(plan, operands, arrays, edges)
        return plan.run(operands, arrays, edges)

    def _meet(self, plan: Plan) -> Variants:
        self._remembered += PLAN_WEIGHT
        if self._remembered > MOST_REMEMBERED:  # which ops that all run eagerly can reach too
            self._flush()
        variants = self._variants[plan] = Variants(plan)
        return variants

    def _recipe(
        self, plan: Plan, operands: Sequence[Any], edges: Any
    ) -> tuple[Variants, Recipe, Sequence[int]] | None:
        """An op's variants, recipe and numbers; or None if it must run now."""
        variants = self._variants.get(plan) or self._meet(plan)
        found = variants.find(operands)
        if not (found and _may_wait(variants, operands, edges)):
            return None
        for at, check, *bounds in found[0].indices:
            self._settle(operands[at : at + 1], False)
            waiting(check, operands[at]._data, *bounds)
        return variants, *found

    def _record(
        self, variants: Variants, recipe: Recipe, numbers: Sequence[int], operands: Sequence[Any],
        target: Any = None,
    ) -> Any:  # fmt: skip
        """Takes the step that an op leads to. If it can't join the stretch, that runs first."""
        stretch = self._stretch
        last, wiring = stretch.last, dict[int, Any]()
        for at in variants.tensors:
            data = operands[at]._data
            known = data if type(data) is Promise else stretch.keys.get(id(data))
            wiring[at] = known or stretch.admit(data)
        if (
            (last.count and last.device is not recipe.device)
            or None in wiring.values()
            or not (target is None or stretch.claim(target._data))
        ):
            self._flush()
            return self._record(variants, recipe, numbers, operands, target)
        branches = len(last.following)
        step = last.follow(self, recipe, wiring)
        self._remembered += len(last.following) - branches
        step.may_end = step.count >= LONGEST or (recipe.has_calls and step.weight > HEAVY)
        if not last.count and recipe.device is not CPU:  # which a shortcut would not note
            stretch.stream = namespace_of(recipe.device).cuda.get_current_stream()
        elif target is None and not recipe.indices and variants.is_told_by(operands):
            inputs = [at for at, x in wiring.items() if type(x) is not Promise]
            key = [wiring.get(at, x) for at, x in enumerate(operands)]
            last.shortcuts[variants.plan] = inputs, key, step, numbers
        result = stretch.take(step, numbers)
        if step.may_end:
            self._end_if_full()
        return result

    def _end_if_full(self) -> None:
        last, walk = self._stretch.last, state.backward_pass
        is_slow_to_record = last.count >= FEW_OPS and (walk is None or walk.create_graph)
        if last.count >= LONGEST or last.weight > (HEAVY if is_slow_to_record else HEAVIEST):
            self._flush()

    def _view(self, plan: ViewPlan, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        arrays[0] = source = operands[0]._data
        if type(source) is not Promise:
            return plan.run(operands, arrays, edges)
        arrays[0] = None
        self._stretch.holders.append(ref(view := plan.run(operands, arrays, edges)))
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
        if self._is_interrupted():
            if self._concerns(operands, False):
                raise RuntimeError(Promise.TOO_EARLY)
            return
        with self._lock:
            self._settle(operands, writing)

    def _settle(self, operands: Sequence[Any], writing: bool) -> None:
        if self._stretch.last.count and self._concerns(operands, writing):
            self._flush()

    def _concerns(self, operands: Sequence[Any], writing: bool) -> bool:
        for x in operands:
            data: Any = x._data if isinstance(x, TensorData) else None
            if type(data) is Promise:
                if data.recorder is self:
                    return True
            elif data is not None and self._stretch.touches(data, writing):
                return True
        return False

    def flush(self) -> None:
        """Runs the stretch, and starts another."""
        if not self._is_interrupted():
            with self._lock:
                self._flush()

    def _flush(self) -> None:
        stretch = self._stretch
        last, programs = stretch.last, len(stretch.last.programs)
        self.replays.mind_other_threads()
        self.allowance.spend(last.count)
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
