"""One call of a custom function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ..._core import state
from ..._dispatch import Tensor, is_tensor
from ..._dispatch.graph.writes import mark_written
from ..anomaly_mode._anomaly_watch import note_origin
from ._function_node import FunctionNode, among, without_history
from .function_ctx import FunctionCtx

if TYPE_CHECKING:
    from .function import Function


class Call:
    """Runs ``forward(ctx, *args)`` with nothing recorded, and gives its ``outputs`` their history.

    Attributes:
        dirty, constant: For each output, whether it was marked as dirty, or can have no gradient.
    """

    def __init__(
        self, function: type[Function], forward: Callable[..., Any], args: Sequence[Any]
    ) -> None:
        self.function = function
        ctx = self.ctx = FunctionCtx(tuple([is_tensor(arg) and arg.requires_grad for arg in args]))
        enabled = state.grad_enabled
        recorded = enabled and any(ctx.needs_input_grad)
        node = self.node = FunctionNode(function, ctx, args) if recorded else None
        state.grad_enabled = False
        try:
            returned = forward(ctx, *args)
            if not function._takes_ctx():
                function.setup_context(ctx, tuple(args), returned)
        finally:
            state.grad_enabled = enabled
        self._several = isinstance(returned, tuple)
        results = returned if self._several else (returned,)
        if not all(among(tensor, results) for tensor in ctx.dirty_tensors):
            raise RuntimeError(
                f"{function.__name__} must return every tensor that it marks as dirty"
            )
        self.dirty = [among(y, ctx.dirty_tensors) for y in results]
        self.constant = [
            not (is_tensor(y) and y._dtype._differentiable) or among(y, ctx.non_differentiable)
            for y in results
        ]
        if node is None:
            for tensor in ctx.dirty_tensors:
                mark_written(tensor)
            self.outputs = [without_history(y, args, ctx) if is_tensor(y) else y for y in results]
        else:
            self.outputs = node._record(args, results)
            note_origin(node)
        ctx.to_save = ctx.dirty_tensors = ctx.non_differentiable = ()

    def tangents(self, args: Sequence[Any], given: Sequence[Any]) -> Sequence[Tensor | None]:
        """What the function's ``jvp`` makes of each argument's tangent or None."""
        if self.ctx.materialize_grads:
            given = [
                x.new_zeros(x.shape)
                if t is None and is_tensor(x) and x._dtype._differentiable
                else t
                for x, t in zip(args, given, strict=True)
            ]
        self.ctx._in_jvp = True
        try:
            found = self.function.jvp(self.ctx, *given)
        finally:
            self.ctx._in_jvp = False
        found = found if isinstance(found, tuple) else (found,)
        shapes = [list(t.shape) if is_tensor(t) else t for t in found]
        wanted = [
            None if constant else list(y.shape)
            for y, constant in zip(self.outputs, self.constant, strict=True)
        ]
        if len(shapes) != len(wanted) or any(
            a not in (None, b) for a, b in zip(shapes, wanted, strict=True)
        ):
            raise RuntimeError(
                f"the jvp of {self.function.__name__} returned invalid forward gradients: "
                f"{shapes}, where the outputs need {wanted}"
            )
        return found

    def finish(self) -> Any:
        """What ``apply`` returns. The graph may keep the call, so that lets go of its outputs."""
        outputs, self.outputs, self.ctx.saved_for_forward = self.outputs, [], ()
        return tuple(outputs) if self._several else outputs[0]
