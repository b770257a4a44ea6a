"""The interpreter of ``vmap``."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import repeat
from operator import is_not
from typing import Any, cast
from weakref import ref

from ..._core import UNKNOWN, Array, Spec, TensorData, state
from ..._core.strides import is_dense
from ..._dispatch import (
    Batch,
    OpNode,
    Primitive,
    Tensor,
    ViewPrimitive,
    Write,
    bind,
    decomposed,
    is_tensor,
)
from ..._dispatch.action import Action
from ..._dispatch.bind import plan_for
from ..._dispatch.graph.node import Node
from ..._dispatch.graph.view import current_edge
from ..._dispatch.graph.writes import check_history_can_change, rewrite_history
from ..._dispatch.memory import reveal, take_memory
from ..._dispatch.overlay import Overlay
from ..._dispatch.plans.plan import Plan
from ..._dispatch.wrapping import twin, wrap
from ..forward.forward import Forward
from ..transform import Transform, family, is_decomposed, laid_out, settings
from .examples import Examples
from .examples_storage import ExamplesStorage
from .first_example import FirstExample
from .running import as_promised, is_unusual, run

NONES = repeat(None)


class Batching(Transform):
    """Runs each op on all the examples that its *mapped* operands stand for.

    A mapped tensor looks like one example, and holds the batch as its data. Both have a history:
    the batch's serves a backward pass outside the ``vmap``, and the example's one inside it.

    Where the examples can't go on together, as when they take different branches, the batch
    *diverges*: every mapped tensor becomes its first example, and the call goes on for that alone.
    """

    diverged = False
    committed = False  # it is too late to diverge

    def __init__(self, size: int, randomness: str) -> None:
        self.size, self.randomness = size, randomness
        self.loop_for: set[int] = set()  # the nodes, by sequence, that the batch's history lacks
        self._hooks, self._outer = state.saved_tensor_hooks, state.interpreters
        self._storages: list[ref[ExamplesStorage]] = []
        # By the id of their version counters, which views share: the tensors that the function has
        # made, and its arguments, each with its values before it was first written to.
        self._made: dict[int, object] = {}
        self._arguments: dict[int, list[tuple[Tensor, Tensor | None]]] = {}

    def batch_of(self, x: Any) -> Tensor | None:
        """All the examples, if this is a mapped tensor."""
        data: Any = x._data if isinstance(x, TensorData) else None
        return data.batch if type(data) is Examples and data.level is self else None

    def whole(self, x: Tensor) -> Tensor:
        """All the examples of any tensor."""
        batch = self.batch_of(x)
        return x.expand(self.size, *x.shape) if batch is None else batch

    def example(self, batch: Tensor, spec: Spec | None = None) -> Tensor:
        """The mapped tensor, with no history, that stands for a batch."""
        whole = batch._spec
        spec = spec or whole.viewed(whole.shape[1:], whole.strides[1:])
        x = wrap(Examples(self, batch), spec)
        x._counter, x._offset = batch._counter, batch._offset
        self._share([x], batch)
        return x

    def argument(self, batch: Tensor) -> Tensor:
        """``example``, for a batch from outside."""
        reveal(batch)
        with self.beneath():
            x = self.example(batch)
            if state.grad_enabled and batch.requires_grad:
                first = batch[0] if self.size else batch
                x._edge = FirstExample(first._edge, self.diverge), 0, x._spec
        self._arguments.setdefault(id(batch._counter), []).append((batch, None))
        return x

    def fill(self, x: Tensor, batch: Tensor) -> None:
        """Makes a tensor stand for these examples."""
        x._data = cast(Array, Examples(self, batch))

    def _share(self, tensors: Sequence[Tensor], batch: Tensor) -> None:
        room = batch._spec.span if batch._storage is None else batch._storage.nbytes
        room -= (self.size - 1) * batch._spec.strides[0]
        storage = ExamplesStorage(cast(Array, Examples(self, batch)), room)
        self._storages.append(ref(storage))
        for x in tensors:
            storage.admit(x)

    def transform(self, op: Primitive, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        random = op.is_random()
        if random and self.randomness == "error":
            raise RuntimeError(
                "vmap: called random operation while in randomness error mode: set randomness "
                "to 'same' or 'different'"
            )
        if not self.diverged:
            batches = [*map(self.batch_of, operands)]
            if (random and self.randomness == "different") or any(map(is_not, batches, NONES)):
                if (result := self._on_batch(op, operands, batches)) is not None:
                    return result
                self.diverge()
        result = proceed(op, *operands)
        if not isinstance(op, (ViewPrimitive, Write)):
            for y in filter(is_tensor, result if type(result) is tuple else (result,)):
                self._made[id(y._counter)] = y._counter
        return result

    def _on_batch(self, op: Primitive, operands: Sequence[Any], batches: list[Any]) -> Any:
        """The op's result, or None if the batch must diverge."""
        if state.saved_tensor_hooks not in (None, self._hooks):  # a checkpoint runs again, outside
            return None
        if isinstance(op, Write):
            if not all(self.prepare(operands[at]) for at in op.writes if at < len(operands)):
                return None
            batches = [*map(self.batch_of, operands)]
        plan = plan_for(op, operands)
        edges: Any = None
        for at in plan.tracked if state.grad_enabled else ():
            if edge := current_edge(operands[at]):
                edges = edges or [None] * len(operands)
                edges[at] = edge
        mapped = [*map(is_not, batches, NONES)]
        given = [batches[at] if mapped[at] else x for at, x in enumerate(operands)]
        batch = Batch(self.size, given, mapped, plan.signature, plan.results)
        same_draws = op.is_random() and self.randomness == "same"
        if is_decomposed(op.batch):
            found: Any = decomposed
        elif isinstance(op, Write):
            return self._write(op, plan, operands, edges, lambda: run(op, batch, same_draws))
        else:
            found = run(op, batch, same_draws)
        if op.by_products and type(found) is tuple and found[-1] is None and plan.results[-1]:
            found = decomposed  # as a transform further out has done, so there are no by-products
        if found is decomposed:
            return self.decomposed(op, operands, plan.results)
        return None if found is None else _unhooked(self._results, plan, operands, edges, found)

    def _results(self, plan: Plan, operands: Sequence[Any], edges: Any, found: Any) -> Any:
        if isinstance(plan.op, ViewPrimitive):
            view = plan.run(operands, [None, *operands[1:]], edges)
            self.fill(view, found)
            return view
        if type(plan.results) is tuple:
            results = [*map(self._result, plan.results, found)]
            if edges is not None:
                OpNode(plan, operands, edges, None).lead_to(results)
            return tuple(results)
        result = self._result(plan.results, found)
        if edges is not None and result._dtype._differentiable:
            result._edge = OpNode(plan, operands, edges, result), 0, result._spec
        return result

    def _result(self, spec: Spec | None, found: Tensor) -> Any:
        if spec is not None and UNKNOWN in spec.shape:
            spec = spec.like(found.shape[1:])
        return spec and self.example(as_promised(found, spec, self.size), spec)

    def _write(self, op: Write, plan: Plan, operands: Any, edges: Any, write: Any) -> Any:
        target, node = operands[op.writes[0]], None
        if op.guarded and state.grad_enabled:
            check_history_can_change(target, edges is not None)
        if edges is not None and target._dtype._differentiable:
            node = _unhooked(
                OpNode, plan, operands, edges[:-1] if op.writes[0] < 0 else edges, None
            )
        if write() is None:
            return None
        if node is not None:
            _unhooked(node.save_results, [target])
            rewrite_history(target, (node, 0, target._spec))
        return target

    def prepare(self, target: Any) -> bool:
        """Gets a tensor ready to take other values for each example. False if it can't."""
        if not is_tensor(target):
            return True
        if self.batch_of(target) is None:
            self._require_own(target)
            if is_unusual(target) or not self._spread(*family(target)):
                return False
        for at, (batch, old) in enumerate(same := self._arguments.get(id(target._counter), [])):
            same[at] = batch, batch.detach().clone() if old is None else old
        return True

    def _require_own(self, target: Tensor) -> None:
        if id(target._counter) not in self._made:
            raise RuntimeError(
                f"vmap: an inplace operation would write different values for each of {self.size} "
                f"examples to a tensor of shape {list(target.shape)} that is not being vmapped "
                "over. Pass a batch of it as an argument; or, if it holds the running statistics "
                "of a batch norm, call eval() or torch.func.replace_all_batch_norm_modules_"
            )

    def _spread(self, base: Tensor, others: list[Tensor]) -> bool:
        """Makes a tensor that the function made, and all that share its memory, mapped ones."""
        spec = base._spec
        if base._shared_storage().nbytes != spec.span or spec.flip or not is_dense(spec):
            return False
        if any(_has_own_derivative(x, base) for x in others):
            return False
        old = twin(base)
        old._edge = base._edge
        with settings(grad_enabled=True):
            whole = laid_out(old, spec.repeated(self.size, spec.span), copy=True)
            nested: Any = whole
            while nested is not None:  # a write bumps the counter of the outermost batch
                nested._counter = base._counter
                nested = nested._data.batch if type(nested._data) is Examples else None
            for x in (base, *others):
                batch = whole
                if x is not base:
                    view = Overlay(x._spec.repeated(self.size, spec.span))
                    batch = bind(view, whole if x._base is base else whole.detach(), x._offset)
                self.fill(x, batch)
        self._share([base, *others], whole)
        return True

    def act(self, op: Action, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        batch, name = self.batch_of(operands[0]), op.name()
        if name == "take_memory":
            if self.batch_of(operands[1]) is None:
                return proceed(op, *operands)
            if type(operands[0]._data) is not Examples:
                self._require_own(operands[0])
            return op.perform(*operands)
        if batch is not None:
            if name == "detached":
                result = op.perform(*operands)
                self.fill(result, batch.detach())
                return result
            if name == "read_number" and self.size and (batch == (first := batch[0])).all():
                return proceed(op, first)
            self.diverge()
        return proceed(op, *operands)

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        if state.backward_pass is not None and state.backward_pass.accumulate:
            self.diverge()  # each example adds to `.grad`
        return super().backward(node, proceed)

    def diverge(self) -> None:
        """Leaves the first example alone in this call, and the others' arguments as they came."""
        if self.diverged:
            return
        if self.committed or not self.size:
            place = "the backward or jvp of a custom Function" if self.size else "an empty batch"
            raise RuntimeError(f"vmap: can't run examples one at a time, or read them, in {place}")
        self.diverged = True
        with settings(interpreters=self._outer, grad_enabled=True):
            for storage in filter(None, [reference() for reference in self._storages]):
                for x in [user() for user in storage.users]:
                    if (batch := self.batch_of(x)) is not None:
                        take_memory(cast(Tensor, x), batch[0])
            for arguments in self._arguments.values():
                for batch, old in arguments:
                    if old is not None:
                        batch.data[1:] = old[1:]

    def commit(self) -> None:
        """Ends the call, and lets go of what diverging needed."""
        self.committed, self._outer = True, ()
        self._storages, self._made, self._arguments = [], {}, {}


def _has_own_derivative(x: Tensor, base: Tensor) -> bool:
    """Whether a tensor that shares a base's memory has a history or tangent that isn't from it."""
    follows = x._base is base or getattr(x, "_token", x) is getattr(base, "_token", base)
    pairs: list[tuple[object, object]] = [(x._edge, base._edge)]
    pairs += [(level.tangent(x), level.tangent(base)) for level in Forward.active()]
    return any(own is not None and (of_base is None or not follows) for own, of_base in pairs)


def _unhooked(function: Callable[..., Any], *args: Any) -> Any:
    """The hooks for saved tensors are outside, so they get the batch and not the example."""
    if state.saved_tensor_hooks is None:
        return function(*args)
    with settings(saved_tensor_hooks=None):
        return function(*args)
