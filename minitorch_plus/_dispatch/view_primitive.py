"""The base of operations whose result shares its operand's memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .accumulate import Accumulate
from .bind import bind
from .graph.lazy_gradient import LazyGradient
from .primitive import Primitive

if TYPE_CHECKING:
    from .._tensor import Tensor
    from .graph.op_node import Gradients, OpNode


class ViewPrimitive(Primitive):
    """A view is geometry alone, so it has no kernel. Any operands after the first are ints."""

    widens = False

    def start(self, *args: Any, **kwargs: Any) -> int:
        """Given the spec and the ints, how many bytes after the operand the view starts."""
        return 0

    def frozen(self) -> str | None:
        """Why writes through the result can't be differentiated, if they can't."""
        return None

    def jvp(self, node: OpNode, tangent: Tensor, *others: None) -> Tensor:
        return bind(self, tangent, *map(node.input, self.saves))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        """The rule for a view that picks elements, each at most once."""
        places = [*map(node.input, self.saves)]
        return LazyGradient(lambda total: bind(Accumulate(self), total, grad, *places))
