"""An ONNX operator as a primitive, for rewrites to bind."""

from __future__ import annotations

from typing import Any

from ..._core import Spec
from ..._dispatch import Primitive, Tensor, bind_several
from .._graph.value import Value
from .tables import translates


class Operator(Primitive):
    """It never runs. Its results have these shapes, and the dtype of its first operand."""

    op_type: str
    attributes: tuple[tuple[str, Any], ...]
    shapes: tuple[tuple[int, ...], ...]

    differentiable = False

    def infer(self, x: Spec, *others: Any) -> tuple[Spec, ...]:
        return tuple([x.like(shape) for shape in self.shapes])

    def name(self) -> str:
        return self.op_type


def operator(op_type: str, operands: Any, shapes: Any, **attributes: Any) -> tuple[Tensor, ...]:
    op = Operator(op_type, tuple(attributes.items()), tuple(map(tuple, shapes)))
    return bind_several(op, *operands)


@translates(Operator)
def _operator(op: Operator, y: Spec, x: Value, *others: Any) -> list[Value]:
    attributes = dict(op.attributes)
    if op.op_type == "GridSample" and x.graph.opset >= 20:  # which renamed the modes
        attributes["mode"] = attributes["mode"].removeprefix("bi")
    elif op.op_type == "GridSample" and x.ndim != 4:
        raise NotImplementedError(f"it needs opset_version 20 or later, not {x.graph.opset}")
    return x.graph.ops(op.op_type, x, *others, kinds=[x.kind] * len(op.shapes), **attributes)
