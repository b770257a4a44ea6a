"""The interpreter that counts."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from ..._dispatch import Interpreter, Primitive
from ..._dispatch.graph.node import Node, next_sequence
from ..._ops.custom.packet import OpOverloadPacket
from ...profiler import _flops
from ._context import Context
from ._module_stack import ModuleStack
from ._table import GLOBAL

# The operator that PyTorch uses for the products in a function. Some have no formula there.
_PRODUCTS = {
    **{name: name for name in ("mm", "bmm", "addmm", "baddbmm", "mv", "addmv", "dot", "vdot")},
    "einsum": "bmm",
    "tensordot": "mm",
    "bilinear": "bilinear",
}
_DERIVATIVES = {"addmm": "mm", "baddbmm": "bmm"}


class Counter(Interpreter):
    """Books each primitive to the running modules, and a derivative to those of its forward."""

    def __init__(self, table: _flops.Formulas, counts: defaultdict[str, Any]) -> None:
        self.table, self.counts = table, counts
        self.modules = ModuleStack(self._mark)
        self._context = Context()
        # A node was made in the context of the last mark before its number.
        self._marks: list[tuple[int, list[str], str | None]] = [(-1, [], None)]

    def call(
        self, function: Callable[..., Any], proceed: Callable[..., Any], /, *args: Any, **named: Any
    ) -> Any:
        name, outer = function.__name__.strip("_"), self._context
        operator = _flops.aten(name)
        # A formula for any other of PyTorch's operators applies to the function of its name.
        counted = operator in self.table and operator not in _flops.SPELLED and not outer.counted
        product = outer.product or _product_in(name, (*args, *named.values()))
        inner = outer._replace(product=product, derivative=None, counted=counted or outer.counted)
        result = self._within(inner, proceed, *args, **named)
        if counted:
            self._book(operator, _flops.apply(self.table[operator], args, named, result))
        return result

    def process(self, op: Primitive, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        result, context = proceed(op, *operands), self._context
        product = context.product or context.derivative or "mm"
        if _flops.aten(product) in _flops.SPELLED:
            for found in _flops.counts(op, operands, result, self.table, product, context.needs):
                self._book(*found)
        return result

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        index = bisect(self._marks, node._sequence, key=lambda mark: mark[0]) - 1
        _, paths, product = self._marks[index]
        derivative = product and _DERIVATIVES.get(product, product)
        grads: Sequence[Any] = self._within(Context(None, derivative, paths, node.needs), proceed)
        return grads

    def _within(
        self, context: Context, run: Callable[..., Any], /, *args: Any, **named: Any
    ) -> Any:
        outer, self._context, depth = self._context, context, len(self.modules.running)
        self._mark()
        try:
            return run(*args, **named)
        finally:
            self._context = outer
            del self.modules.running[depth:]  # a checkpoint may stop short, and skip the hooks
            self._mark()

    def _paths(self) -> list[str]:
        running, inherited = self.modules.paths(), self._context.paths
        if running:  # perhaps again, for a checkpoint, at the wish of some other module's node
            inherited = [path for path in inherited if running[-1].startswith(f"{path}.")]
        return list(dict.fromkeys([GLOBAL, *inherited, *running]))

    def _mark(self) -> None:
        mark = self._paths(), self._context.product or self._context.derivative
        if mark != self._marks[-1][1:]:
            self._marks.append((next_sequence(), *mark))

    def _book(self, operator: OpOverloadPacket, count: int) -> None:
        for path in self._paths():
            self.counts[path][operator] += count


def _product_in(name: str, args: Sequence[Any]) -> str | None:
    if name != "matmul" or len(args) < 2 or not hasattr(args[1], "ndim"):
        return _PRODUCTS.get(name)
    a, b = args[:2]
    if b.ndim == 1 or (a.ndim == 1 and b.ndim > 2):
        return "dot" if a.ndim == b.ndim else "mv"
    return "mm" if b.ndim == 2 or (a.ndim == 2 and a.requires_grad) else "bmm"
