"""The plan of a primitive that has symbols in its settings or its operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Spec, Symbolic
from ..._dispatch import Primitive
from ..._dispatch.plans.detour import Detour
from ..._dispatch.plans.plan import Plan
from ..._dispatch.value import Value
from .._sizes.symbol import FloatSymbol, Symbol
from .._translations import INFERENCES


def is_symbolic(x: object) -> bool:
    """Whether there is a symbol in a primitive, a spec or a signature."""
    if type(x) is Spec:
        return is_symbolic(x.shape) or is_symbolic(x.strides)
    if isinstance(x, Value):
        return is_symbolic([getattr(x, name) for name in x._fields])
    if isinstance(x, tuple | list):
        return any(map(is_symbolic, x))
    return isinstance(x, Symbolic) or x is Symbol or x is FloatSymbol


def described(op: Primitive, signature: Sequence[Any]) -> Plan:
    """A plan with no kernel. The op's own ``infer`` works out the symbolic sizes of its results."""
    plain = [{Symbol: int, FloatSymbol: float}.get(x, x) for x in signature]
    results = INFERENCES.get(type(op), type(op).infer)(op, *plain)
    if results is NotImplemented:
        return Detour(op, signature, op.decompose)
    return Plan(op, signature, results)
