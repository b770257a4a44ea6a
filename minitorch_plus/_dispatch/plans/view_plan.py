"""The plan for a view."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from numpy import ndarray

from ..._core import CPU, state
from ..graph.op_node import OpNode
from ..graph.view import MADE_WITHOUT_GRAD, View
from ..interpreter import existing
from ..view_primitive import ViewPrimitive
from ..wrapping import wrap
from .plan import Plan


class ViewPlan(Plan):
    """Lays the inferred geometry over the operand's storage, and shares its version counter."""

    op: ViewPrimitive

    def __init__(self, op: Any, signature: Sequence[Any], results: Any) -> None:
        super().__init__(op, signature, results)
        self.start = partial(op.start, signature[0]) if signature[1:] else None
        self.fixed = 0 if self.start else op.start(*signature)
        self.frozen = op.frozen()
        self.on_block = signature[0].c_contiguous and results.size and results.device is CPU

    def run(self, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        source = operands[0]
        spec = self.results
        storage = source._storage or source._shared_storage()
        offset = source._offset + (self.fixed if self.start is None else self.start(*arrays[1:]))
        if self.on_block and storage.array is arrays[0]:  # the usual case, worth saving a call
            array = ndarray(spec.shape, spec.dtype._numpy, arrays[0], offset, spec.strides)
        else:
            array = storage.view(spec, offset)
        view = wrap(array, spec)
        view._offset = offset
        view._counter = source._counter
        storage.admit(view)
        if self.tracked:
            if state.grad_enabled:
                frozen = self.frozen
            elif view._counter[0] < 0 and not existing:
                return view  # only a transform asks for the base of an inference tensor
            else:
                frozen = MADE_WITHOUT_GRAD
            parent = source._view
            view._view = (
                View(parent.base, frozen or parent.frozen) if parent else View(source, frozen)
            )
        if edges is not None:
            view._edge = OpNode(self, operands, edges, view), 0, spec
        return view
