"""Python's operators, from the functions that they stand for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from ...core.tensor_data import TensorData
from ..creation.from_data import as_tensor

if TYPE_CHECKING:
    from ..._tensor import Tensor

_OPERANDS = (TensorData, float, int, complex, np.number, np.bool_)


def operator(
    function: Callable[..., Tensor], reflected: bool = False
) -> Callable[[Tensor, Any], Tensor]:
    """A method such as ``__add__``. It gives way to an operand of a type that it doesn't know."""

    def method(self: Tensor, other: Any) -> Tensor:
        if not isinstance(other, _OPERANDS):
            if not isinstance(other, np.ndarray):
                return cast("Tensor", NotImplemented)
            other = as_tensor(other, device=self._device)
        return function(other, self) if reflected else function(self, other)

    return method
