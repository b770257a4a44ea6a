"""The plan for a view."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import state
from ..graph.op_node import OpNode
from ..graph.view import MADE_WITHOUT_GRAD, View
from ..view_primitive import ViewPrimitive
from ..wrapping import wrap
from .plan import Plan


class ViewPlan(Plan):
    """Lays the inferred geometry over the operand's storage, and shares its version counter."""

    op: ViewPrimitive

    def __init__(self, op: Any, signature: Sequence[Any], results: Any) -> None:
        super().__init__(op, signature, results)
        self.start = op.start(*signature) if len(signature) == 1 else None
        self.frozen = op.frozen()

    def run(self, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        source, spec, start = operands[0], self.results, self.start
        if start is None:
            start = self.op.start(source._spec, *operands[1:])
        storage, offset = source._storage or source._shared_storage(), source._offset + start
        view = wrap(storage.view(spec, offset), spec)
        view._offset, view._counter = offset, source._counter
        storage.admit(view)
        if self.op.differentiable:
            frozen, parent = self.frozen if state.grad_enabled else MADE_WITHOUT_GRAD, source._view
            if parent is None:
                view._view = View(source, frozen)
            else:
                view._view = View(parent.base, frozen or parent.frozen)
        if edges is not None:
            view._edge = OpNode(self, operands, edges, view), 0, spec
        return view
