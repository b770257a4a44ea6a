"""A way to watch or alter all that a thread computes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

from .._core import state
from .deferring import eagerly, recorders

if TYPE_CHECKING:
    from .._tensor import Tensor
    from .graph.node import Node
    from .plans.plan import Plan
    from .primitive import Primitive

# An item for each interpreter of any thread. Testing this first is quicker than asking `state`.
existing: list[None] = []


class Interpreter:
    """While it is entered, each public call, primitive and step of backward passes through it.

    The innermost is called first. Ops that ``process`` runs see only the interpreters outside it.

    Attributes:
        changes_results: Code that is run again later, as by ``checkpoint``, needs this one too.
        reads_gradients: ``backward`` must see a dense tensor or None for each input.
        differentiates: Any tensor may be differentiated, whatever its ``requires_grad`` says.
        processes: Its class has a ``process`` of its own.
    """

    changes_results = False
    reads_gradients = False
    differentiates = False
    processes = False

    def __init_subclass__(cls) -> None:
        cls.processes = cls.process is not Interpreter.process

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        existing.append(None)
        return super().__new__(cls)

    def __del__(self, forget: Callable[[], None] = existing.pop) -> None:
        forget()

    def call(
        self, function: Callable[..., Any], proceed: Callable[..., Any], /, *args: Any, **named: Any
    ) -> Any:
        """Returns what a public function or method does, normally ``proceed(*args, **named)``."""
        return proceed(*args, **named)

    def process(self, op: Primitive, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        """Returns a primitive's result, normally ``proceed(op, *operands)``."""
        return proceed(op, *operands)

    def plan(self, op: Primitive, signature: Sequence[Any]) -> Plan | None:
        """A plan for a signature that only this interpreter can meet, such as a symbolic one."""
        return None

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        """Returns the gradients of the node's inputs, normally ``proceed()``."""
        return proceed()

    @classmethod
    def active(cls) -> list[Self]:
        """This thread's interpreters of this class, the innermost last."""
        return [entered for entered in state.interpreters if isinstance(entered, cls)]

    @classmethod
    def others(cls) -> tuple[Interpreter, ...]:
        """This thread's interpreters of any other class."""
        return tuple([entered for entered in state.interpreters if not isinstance(entered, cls)])

    def __enter__(self) -> Self:
        state.interpreters += (self,)
        return self

    def __exit__(self, *exception: object) -> None:
        stack = list(state.interpreters)
        del stack[len(stack) - 1 - stack[::-1].index(self)]
        state.interpreters = tuple(stack)


def interpret(op: Primitive, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
    """Hands a primitive to the innermost interpreter."""
    stack = state.interpreters
    state.interpreters = stack[:-1]
    try:
        if recorders and stack[-1].processes:
            with eagerly():  # it may look at arrays, or time them
                return stack[-1].process(op, operands, proceed)
        return stack[-1].process(op, operands, proceed)
    finally:
        state.interpreters = stack


def is_differentiated(tensor: Tensor) -> bool:
    """Whether the derivative of an op on this tensor may be needed."""
    in_graph = state.grad_enabled and tensor.requires_grad
    return in_graph or any(interpreter.differentiates for interpreter in state.interpreters)
