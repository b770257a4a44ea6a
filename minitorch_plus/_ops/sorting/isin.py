"""Tests membership of a set."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec, dtypes, namespace
from ..._dispatch import Batch, Primitive, Tensor, bind, public
from ..arguments import Operand
from ..forms import deliver
from .search import in_common_dtype


class IsIn(Primitive):
    invert: bool
    differentiable = False

    def infer(self, elements: Spec, members: Spec) -> Spec:
        return elements.like(dtype=dtypes.bool_)

    def forward(self, elements: Array, members: Array) -> Any:
        return namespace(elements).isin(elements, members, invert=self.invert)

    def batch(self, batch: Batch) -> Any:
        return bind(self, *batch.operands) if batch.only(0) else NotImplemented


@public
def isin(
    elements: Operand,
    test_elements: Operand,
    *,
    assume_unique: bool = False,
    invert: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """Whether each element is among ``test_elements``, as bools in the shape of ``elements``.

    Args:
        elements: A tensor, or a number.
        test_elements: The values to look among, in any shape; or a number.
        assume_unique: A hint that has no effect.
        invert: Gives the opposite answers.

    Example:
        >>> torch.isin(torch.tensor([1, 2, 3]), torch.tensor([3, 1]))
        tensor([ True, False,  True])
    """
    return deliver(bind(IsIn(invert), *in_common_dtype(elements, test_elements, "isin")), out)
