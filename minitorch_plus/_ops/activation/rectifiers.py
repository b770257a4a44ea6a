"""Activations made of straight lines."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array
from ..pointwise.pointwise import REAL_NUMBERS
from .activation import Activation, activate

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Relu(Activation):
    formula = ("relu",)
    accepts = REAL_NUMBERS
    saves_result = True
    saves = ()

    def compute(self, x: Array) -> Array:
        return np.maximum(x, 0)

    def chain(self, y: Array, grad: Array) -> Array:
        return np.where(y <= 0, 0, grad)


def relu(input: Tensor, inplace: bool = False) -> Tensor:
    """``max(input, 0)``.

    Example:
        >>> F.relu(torch.tensor([-1.0, 2.0])).tolist()
        [0.0, 2.0]
    """
    return activate(Relu(), input, inplace)


def relu_(input: Tensor) -> Tensor:
    """Like ``relu``, but overwrites its input and returns it."""
    return activate(Relu(), input, True)
