"""Python's operators, from the functions that they stand for."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import TensorData, state
from ..._dispatch import Primitive, Tensor, bind, public
from ..._dispatch.interpreter import existing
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

    def operator_method(self: Tensor, other: Any) -> Any:
        if not isinstance(other, _OPERANDS):
            if not isinstance(other, np.ndarray):
                return NotImplemented
            other = as_tensor(other, device=self._device)
        if existing and state.interpreters:
            operands = (other, self) if reflected else (self, other)
            return interpret_call(operator_method, seam, operands, {})
        if op is not None:
            return bind(op, self, other)
        return body(other, self) if reflected else body(self, other)

    operator_method.__doc__ = (
        f"``{body.__name__}({'other, self' if reflected else 'self, other'})``."
    )
    return operator_method
