"""State that changes inside a kernel's loops."""

from __future__ import annotations

from .trace import Trace, builder
from .value import Operand, Value, constant, unify


class Variable:
    """Holds one value of a fixed type; LLVM keeps it in a register. Use ``total.value += x``."""

    def __init__(self, initial: Operand) -> None:
        self._initial = constant(initial)
        self._slot = Trace.current.prologue.alloca(self._initial.type)
        self.value = self._initial

    @property
    def value(self) -> Value:
        """What it holds now. Assign to change that."""
        return Value(builder().load(self._slot))

    @value.setter
    def value(self, new: Operand) -> None:
        builder().store(unify(self._initial, new)[1].ir, self._slot)
