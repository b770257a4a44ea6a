"""A call of a custom function, as a step of the graph."""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..._core import Spec
from ..._dispatch import bind, is_tensor
from ..._dispatch.filled import Filled
from ..._dispatch.graph.node import Edge, Node, next_sequence
from ..._dispatch.graph.saved_tensor import SavedTensor
from ..._dispatch.graph.saved_tensors import Saved, restore, save
from ..._dispatch.graph.view import OF_CUSTOM_FUNCTION, View, current_edge
from ..._dispatch.graph.writes import check_history_can_change, mark_written, rewrite_history
from ..._dispatch.overriding.takers import overrides
from ..._dispatch.wrapping import alias, twin
from ..._transforms.backward_pass import unexpanded

if TYPE_CHECKING:
    from ..._tensor import Tensor
    from .function import Function
    from .function_ctx import FunctionCtx


class FunctionNode(Node):
    """It is kept apart from ``ctx``, whose attributes are the user's, but shows them too."""

    def __init__(self, function: type[Function], ctx: FunctionCtx, args: Sequence[Any]) -> None:
        self._function, self._ctx = function, ctx
        self._is_tensor = [is_tensor(arg) for arg in args]
        self._edges = [current_edge(arg) for arg in args if is_tensor(arg)]
        # Each saved value, and which output it is, if it is one.
        self._saved: list[tuple[Saved | None, int | None]] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._ctx, name)

    def name(self) -> str:
        return f"{self._function.__name__}Backward"

    def _shown(self) -> Node:
        function = self._function
        if "_backward_cls" not in vars(function):
            function._backward_cls = type(self.name(), (FunctionNode,), {})
        self.__class__ = function._backward_cls
        return self

    def _output_spec(self, index: int) -> Spec | None:
        return self._outputs[index]

    def _record(self, args: Sequence[Any], results: Sequence[Any]) -> list[Any]:
        """Joins the graph, and returns the results with this node as their history."""
        ctx = self._ctx
        for tensor in ctx.dirty_tensors:
            check_history_can_change(tensor, True)
            mark_written(tensor)
        self._sequence, self._output_count = next_sequence(), len(results)
        self._outputs = [result._spec if is_tensor(result) else None for result in results]
        outputs: list[Any] = []
        slots: dict[int, int] = {}
        for slot, result in enumerate(results):
            if not is_tensor(result):
                outputs.append(result)
            elif among(result, ctx.non_differentiable) or not result._dtype._differentiable:
                outputs.append(without_history(result, args, ctx))
            elif among(result, ctx.dirty_tensors):
                rewrite_history(result, self._edge_to(slot, result))
                outputs.append(result)
                slots[id(result)] = slot
            else:
                outputs.append(_as_output(result, args, self._edge_to(slot, result)))
                if outputs[-1] is result:
                    slots[id(result)] = slot
        self._saved = [
            (save(twin(value)), slots[id(value)])
            if value is not None and id(value) in slots
            else (save(value), None)
            for value in ctx.to_save
        ]
        ctx._recorded_as = weakref.ref(self)
        return outputs

    def _edge_to(self, slot: int, output: Tensor) -> Edge:
        return self, slot, output._spec

    def _saved_tensors(self) -> tuple[Any, ...]:
        tensors = []
        for saved, slot in self._saved:
            tensor = restore(saved, self)
            if slot is not None:
                tensor = twin(tensor)
                tensor._edge = self._edge_to(slot, tensor)
            tensors.append(tensor)
        return tuple(tensors)

    def _raw_saved(self) -> tuple[SavedTensor, ...]:
        def handle(index: int) -> SavedTensor:
            def write(saved: Saved) -> None:
                self._saved[index] = saved, self._saved[index][1]

            if self._saved[index][0] is None:
                restore(None, self)  # which raises
            return SavedTensor(self, lambda: self._saved[index][0], write)

        return tuple(map(handle, range(len(self._saved))))

    def _without_gradients(self) -> list[Any]:
        return [None] * self._output_count

    def _propagate(self, grads: Sequence[Any]) -> Sequence[Any]:
        if self._ctx.materialize_grads:
            grads = [
                bind(Filled(like.like()), 0) if grad is None and like else grad
                for grad, like in zip(grads, self._outputs, strict=True)
            ]
        returned = self._function._backward_or_vjp()(self._ctx, *map(unexpanded, grads))
        results = returned if isinstance(returned, tuple) else (returned,)
        count = len(self._is_tensor)
        if len(results) < count or any(extra is not None for extra in results[count:]):
            raise RuntimeError(
                f"function {self.name()} returned an incorrect number of gradients "
                f"(expected {count}, got {len(results)})"
            )
        pairs = list(zip(results, self._is_tensor, strict=False))
        for position, (grad, for_tensor) in enumerate(pairs):
            if grad is not None and not (for_tensor and is_tensor(grad)):
                raise RuntimeError(
                    f"function {self.name()} returned a {type(grad).__name__} as the gradient of "
                    f"argument {position}, where it must return "
                    f"{'a Tensor or None' if for_tensor else 'None, as that is no tensor'}"
                )
        return [grad for grad, for_tensor in pairs if for_tensor]

    def _release(self) -> None:
        self._saved = [(None, slot) for _, slot in self._saved]


def among(tensor: Tensor, values: Sequence[Any]) -> bool:
    """``in``, by identity."""
    return any(tensor is value for value in values)


def without_history(result: Tensor, args: Sequence[Any], ctx: FunctionCtx) -> Tensor:
    """A result that gets no gradient. An argument keeps its own history, unless it was changed."""
    if among(result, ctx.dirty_tensors):
        return result.detach_() if among(result, ctx.non_differentiable) else result
    if among(result, args) or result._edge is not None or among(result, ctx.non_differentiable):
        return _alias(result) if result.requires_grad or among(result, args) else result
    return result  # at most a view, like any that is made while nothing is recorded


def _alias(result: Tensor) -> Tensor:
    return alias(result, type(result) if overrides(type(result)) else None)


def _as_output(result: Tensor, args: Sequence[Any], edge: Edge) -> Tensor:
    """Gives a result its history. One that shares an argument's memory becomes a frozen view."""
    base = result if result._view is None else result._view.base
    borrowed = base._edge is not None or any(
        base is arg or (arg._view and base is arg._view.base) for arg in args if is_tensor(arg)
    )
    if borrowed and (result._edge is not None or among(result, args)):
        result = _alias(result)
    result._edge = edge
    result._view = View(base, OF_CUSTOM_FUNCTION) if borrowed else None
    return result
