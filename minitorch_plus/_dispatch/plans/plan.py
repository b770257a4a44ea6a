"""The base of plans."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Spec
from ..fused import Fused
from ..primitive import Primitive


class Plan:
    """How to run a primitive on operands of one signature, which have passed its checks.

    Attributes:
        native: It runs this primitive, and not others in its place. Interpreters see only those.
        tracked: The positions of the operands through which a gradient may flow.
        overwrites: It may change an operand's memory.
        shown_as: The class that its nodes take when the user looks at them.
    """

    native = True
    overwrites = False
    shown_as: Any = None

    def __init__(self, op: Primitive, signature: Sequence[Any], results: Any) -> None:
        self.op, self.signature, self.results = op, signature, results
        self.tracked = [
            at for at, x in enumerate(signature) if type(x) is Spec and op.differentiable
        ]
        self.fused = isinstance(op, Fused)
        # Reading these from the plan is quicker than from the op's class.
        self.saves_result = op.saves_result
        self.saved_inputs = op.saved_inputs if op.saves else None
        self.saves_others = any(type(x) is not Spec for x in signature)

    def run(self, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        """The op's result. ``edges`` is None unless it is to join the graph."""
        raise NotImplementedError
