"""Python's operators, from the functions that they stand for."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import TensorData, state
from ..._dispatch import Primitive, Tensor, bind, public
from ..._dispatch.interpreter import existing
from ..._dispatch.overriding.gate import overriders
from ..._dispatch.overriding.offer import first_answer
from ..._dispatch.overriding.presentation import stand_ins
from ..._dispatch.overriding.shielding import shielded
from ..._dispatch.overriding.takers import overrides, takers_of
from ..._dispatch.public import interpret_call
from ..creation.from_data import as_tensor

_OPERANDS = (TensorData, float, int, complex, np.number, np.bool_)


def operator(
    function: Callable[..., Tensor], reflected: bool = False, op: Primitive | None = None
) -> Callable[[Tensor, Any], Tensor]:
    """A method such as ``__add__``. It gives way to an operand of a type that it doesn't know.

    If the function does nothing but bind an ``op``, naming that saves two calls.
    """

    body, seam = inspect.unwrap(function), public(function)
    in_place = body.__name__.endswith("_")

    def operator_method(self: Tensor, other: Any) -> Any:
        if not isinstance(other, _OPERANDS):
            if overrides(type(other)) and (takers := takers_of("", (self, other), {})):
                return overridden(takers, self, other)
            if not isinstance(other, np.ndarray):
                return NotImplemented
            other = as_tensor(other, device=self._device)
        if existing:
            if overriders and (takers := takers_of("", (self, other), {})) is not None:
                return overridden(takers, self, other)
            if overriders and not state.subclasses_override:
                if call := shielded(operator_method, (self, other), {}, kept=in_place):
                    return call()
            if state.interpreters:
                operands = (other, self) if reflected else (self, other)
                return interpret_call(operator_method, seam, operands, {})
        if op is not None:
            return bind(op, self, other)
        return body(other, self) if reflected else body(self, other)

    def overridden(takers: list[Any], *operands: Any) -> Any:
        return first_answer(stand_ins.get(operator_method, operator_method), takers, operands, {})

    operator_method.__doc__ = (
        f"``{body.__name__}({'other, self' if reflected else 'self, other'})``."
    )
    return operator_method
