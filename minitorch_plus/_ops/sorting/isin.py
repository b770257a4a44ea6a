"""Tests membership of a set."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array
from ..._core.arrays import namespace
from ..._dispatch import public
from ..._dispatch.adapter import Op, apply
from ..arguments import Operand
from ..forms import deliver
from .search import in_common_dtype

if TYPE_CHECKING:
    from ..._tensor import Tensor


class IsIn(Op):
    differentiable = False

    def __init__(self, invert: bool) -> None:
        self.invert = invert

    def forward(self, elements: Array, members: Array) -> Array:
        return namespace(elements).isin(elements, members, invert=self.invert)


@public
def isin(
    elements: Operand,
    test_elements: Operand,
    *,
    assume_unique: bool = False,
    invert: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """Whether each element is among ``test_elements`` or, with ``invert``, is not.

    ``assume_unique`` is a hint that has no effect.
    """
    return deliver(apply(IsIn(invert), *in_common_dtype(elements, test_elements, "isin")), out)
