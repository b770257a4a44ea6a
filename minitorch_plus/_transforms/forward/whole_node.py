"""What a rule for forward mode is given."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._dispatch import OpNode, Tensor
from ..._dispatch.plans.plan import Plan


class WholeNode(OpNode):
    """A node outside any graph, which shows an op's operands and results themselves."""

    def __init__(
        self, plan: Plan, operands: Sequence[Any], results: Sequence[Any], wanted: Sequence[bool]
    ) -> None:
        self.plan, self.operands, self.results, self._wanted = plan, operands, results, wanted

    def wanting(self, index: int) -> WholeNode:
        """The node for which only one operand's gradient is needed."""
        wanted = [at == index for at in range(len(self.operands))]
        return WholeNode(self.plan, self.operands, self.results, wanted)

    def input(self, index: int = 0) -> Any:
        return self.operands[index]

    def result(self, index: int = 0) -> Any:
        return self.results[index]

    def by_products(self) -> Sequence[Tensor]:
        return self.results[len(self.results) - self.plan.op.by_products :]

    def needs(self, index: int) -> bool:
        return self._wanted[index]

    def wanted(self) -> tuple[bool, ...]:
        return tuple(self._wanted)

    def spare(self) -> bool:
        return False
