"""The primitive of every custom op."""

from __future__ import annotations

from typing import Any

from ..._dispatch.action import Action, bind_action
from .packet import OpOverloadPacket


class CustomCall(Action):
    """One call, whatever its kernel does. That works on tensors, so this needs no plan.

    Its operands are the tensors among the arguments, and last the ``Nesting`` of
    ``(args, kwargs)``. Its results are the tensors that the kernel gave, and last their nesting.
    """

    packet: OpOverloadPacket

    def infer(self, *signature: Any) -> Any:
        return NotImplemented

    def decompose(self, *operands: Any) -> Any:
        return bind_action(self, *operands)

    def name(self) -> str:
        return self.packet._qualified_op_name
