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
        self._product: str | None = None
        self._node: Node | None = None  # the one that is running
        self._inherited: list[str] = [GLOBAL]
        self._in_formula_call = False
        # A node was made under the modules and the product of the last mark before its number.
        self._marks: list[tuple[int, list[str], str | None]] = [(-1, [GLOBAL], None)]

    def call(
        self, function: Callable[..., Any], proceed: Callable[..., Any], /, *args: Any, **named: Any
    ) -> Any:
        name = function.__name__.strip("_")
        operator, outer = _flops.aten(name), (self._product, self._in_formula_call)
        # A formula for any other of PyTorch's operators applies to the function of its name.
        has_formula = operator in self.table and operator not in _flops.SPELLED and not outer[1]
        product = self._product or _product_in(name, args)
        if not has_formula and product == self._product:
            return proceed(*args, **named)
        self._product, self._in_formula_call = product, has_formula or outer[1]
        self._mark()
        try:
            result = proceed(*args, **named)
        finally:
            self._product, self._in_formula_call = outer
            self._mark()
        if has_formula:
            self._book(operator, _flops.apply(self.table[operator], args, named, result))
        return result

    def process(self, op: Primitive, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        result = proceed(op, *operands)
        product, needs = self._product or "mm", self._node.needs if self._node else lambda _: True
        if _flops.aten(product) in _flops.SPELLED:
            for operator, count in _flops.counts(op, operands, result, self.table, product, needs):
                self._book(operator, count)
        return result

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        outer = self._node, self._inherited, self._product
        index = bisect(self._marks, node._sequence, key=lambda mark: mark[0]) - 1
        _, self._inherited, product = self._marks[index]
        self._node, self._product = node, product and _DERIVATIVES.get(product, product)
        self._mark()
        try:
            return proceed()
        finally:
            self._node, self._inherited, self._product = outer
            self._mark()

    def _paths(self) -> list[str]:
        return list(dict.fromkeys(self._inherited + self.modules.paths()))

    def _mark(self) -> None:
        self._marks.append((next_sequence(), self._paths(), self._product))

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
