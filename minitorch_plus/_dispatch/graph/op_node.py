"""The node that a primitive leaves in the graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ..._core import UNKNOWN, Shape, Spec, state
from ..._core.promise import Promise
from ..inference import check_savable
from ..interpreter import existing
from ..wrapping import twin, wrap
from .node import Edge, Node, next_sequence
from .saved_attributes import saved_attributes
from .saved_tensors import Saved, restore, save

if TYPE_CHECKING:
    from ..._tensor import Tensor
    from ..plans.plan import Plan
    from .lazy_gradient import LazyGradient

Gradient: TypeAlias = "Tensor | LazyGradient | None"
Gradients: TypeAlias = "Gradient | Sequence[Gradient]"
_SEVERAL = tuple, list


class OpNode(Node):
    """Holds what a primitive saves, and shows it to that primitive's ``vjp``."""

    _of_primitive = True
    # Two places for each operand: a tensor and its version, or what `save` gave and None.
    _inputs: list[Any] | None = None
    _results: Sequence[Saved] | None = None
    _by_products: Sequence[Any] | None = None
    _outputs: Sequence[tuple[int, Spec]] = ()  # the differentiable ones, if there are several

    def __init__(
        self, plan: Plan, operands: Sequence[Any], edges: list[Edge | None], result: Tensor | None
    ) -> None:
        self.plan = plan
        self._edges = edges
        self._sequence = next_sequence()
        self._hooks, self._output_count = None, 1  # quicker to read here than from the class
        if plan.saved_inputs:
            saved: list[Any] = [None] * (2 * len(operands))
            self._inputs = saved
            if plan.saves_others or state.saved_tensor_hooks:
                for index in plan.saved_inputs(edges):
                    saved[2 * index] = save(operands[index])
            else:
                for index in plan.saved_inputs(edges):
                    saved[2 * index] = value = operands[index]
                    saved[2 * index + 1] = version = value._counter[0]
                    if version < 0:
                        check_savable(value, operands)
        if plan.saves_result and result is not None:
            self._results = (save(_twin(result)),)

    def save_results(self, results: Sequence[Tensor]) -> None:
        """Saves twins of the results, since a node that held its own would be a cycle."""
        if self.plan.saves_result:
            self._results = [save(_twin(result)) for result in results]

    def lead_to(self, results: Sequence[Any]) -> None:
        """Becomes the history of several results."""
        count = len(results) - self.plan.op.by_products
        self._by_products = results[count:]
        self.save_results(results[:count])
        outputs: list[tuple[int, Spec]] = []
        for index in range(count):
            if (result := results[index]) is not None and result._dtype._differentiable:
                result._edge = self, len(outputs), result._spec
                outputs.append((index, result._spec))
        self._outputs, self._output_count = outputs, len(outputs)

    def input(self, index: int = 0) -> Tensor:
        """A saved operand. One that was no tensor comes back as what it was."""
        if (saved := self._inputs) is None:
            return restore(None, self)
        value, version = saved[2 * index], saved[2 * index + 1]
        if version is not None and value._counter[0] == version:
            return value
        return restore(value if version is None else (value, version), self)

    def input_spec(self, index: int = 0) -> Spec:
        """The spec of a tensor among the operands, whether or not it was saved."""
        spec: Spec = self.plan.signature[index]
        return spec

    def input_shape(self, index: int = 0) -> Shape:
        return self.input_spec(index).shape

    def result(self, index: int = 0) -> Tensor:
        """A saved result, which has this node as its history if a graph is being recorded."""
        results = self._results
        tensor: Tensor = restore(None if results is None else results[index], self)
        if state.grad_enabled and tensor._dtype._differentiable:
            slot = [output[0] for output in self._outputs].index(index) if self._outputs else 0
            tensor = twin(tensor)
            tensor._edge = self, slot, tensor._spec
        return tensor

    def by_products(self) -> Sequence[Tensor]:
        """The results that were made for ``vjp``, such as statistics."""
        kept: Sequence[Tensor] = self._by_products or restore(None, self)
        return kept

    def wanted(self) -> tuple[bool, ...]:
        """``needs`` for each operand."""
        running, found = state.backward_pass, []
        needed = None if running is None else running.needed
        for edge in self._edges:
            found.append(edge is not None and (needed is None or edge[0] in needed))
        return tuple(found)

    spare = Node._spare

    def name(self) -> str:
        return f"{self.plan.op.name()}Backward"

    def _shown(self) -> Node:
        # Only now, since the backward pass is quicker over nodes that are all of one class.
        if type(self) is OpNode:
            plan = self.plan
            if plan.shown_as is None:
                plan.shown_as = type(self.name(), (OpNode,), saved_attributes(plan))
            self.__class__ = plan.shown_as
        return self

    def _output_spec(self, index: int) -> Spec | None:
        if self._outputs:
            return self._outputs[index][1]
        spec = self.plan.results or self.input_spec(getattr(self.plan.op, "writes", (0,))[0])
        return None if UNKNOWN in spec.shape else spec

    def _propagate(self, grads: Sequence[Any]) -> Sequence[Any]:
        if len(grads) == 1:
            results: Any = self.plan.op.vjp(self, grads[0])
        else:
            op = self.plan.op
            results = op.vjp(self, *(grads if op.takes_none else self._with_zeros(grads)))
        return results if type(results) in _SEVERAL else (results,)

    def _with_zeros(self, grads: Sequence[Any]) -> list[Tensor]:
        some = next(grad for grad in grads if grad is not None)
        return [
            some.new_zeros(spec.shape, dtype=spec.dtype) if grad is None else grad
            for grad, (_, spec) in zip(grads, self._outputs, strict=True)
        ]

    def _release(self) -> None:
        self._inputs = self._results = self._by_products = None


def _twin(result: Tensor) -> Tensor:
    if existing or result._storage is not None or state.saved_tensor_hooks is not None:
        return twin(result)
    held: Any = result._data
    return held.recorder.holding(_reader, result) if type(held) is Promise else _reader(result)


def _reader(result: Tensor) -> Tensor:
    reader = wrap(result._data, result._spec)  # it is only read, so needs no storage in common
    reader._counter = result._counter
    return reader
