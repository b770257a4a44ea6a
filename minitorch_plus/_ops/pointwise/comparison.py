"""Comparisons, which give booleans."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core.dtype import dtype
from ..._core.dtypes import bool_
from ..._dispatch import Kernel, Tensor, public
from ..arguments import Operand
from ..forms import in_place_by_out
from .pointwise import REAL, Pointwise, pointwise


class Comparison(Pointwise):
    differentiable = False

    def result_dtype(self, kind: dtype) -> dtype:
        return bool_


class Relation(Comparison):
    """A number is first rounded to the tensor's dtype, so a half made from 0.1 equals 0.1."""

    widens = False

    def kernel(self, a: Any, b: Any) -> Kernel:
        kernel = super().kernel(a, b)
        if b not in (float, int) or not a.dtype._narrow:
            return kernel
        rounded = a.dtype._numpy.type
        return lambda x, number: kernel(x, float(rounded(number)))


class Eq(Relation):
    compute = np.equal


@public
def eq(input: Tensor, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """Where ``input == other``, as bools. For one answer about whole tensors, see ``equal``.

    Example:
        >>> torch.tensor([1, 2, 3]).eq(torch.tensor([1, 0, 3]))
        tensor([ True, False,  True])
    """
    return pointwise(Eq(), input, other, out=out)


class Ne(Relation):
    compute = np.not_equal


@public
def ne(input: Tensor, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """Where ``input != other``, as bools. ``other`` may be a number.

    Example:
        >>> torch.tensor([4, 7, 0]).ne(0)
        tensor([ True,  True, False])
    """
    return pointwise(Ne(), input, other, out=out)


class Lt(Relation):
    compute = np.less
    accepts = REAL


@public
def lt(input: Tensor, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """Where ``input < other``, as bools. ``other`` may be a number.

    Example:
        >>> torch.tensor([1, 2, 3]).lt(2)
        tensor([ True, False, False])
    """
    return pointwise(Lt(), input, other, out=out)


class Le(Relation):
    compute = np.less_equal
    accepts = REAL


@public
def le(input: Tensor, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """Where ``input <= other``, as bools. ``other`` may be a number.

    Example:
        >>> torch.tensor([1, 2, 3]).le(2)
        tensor([ True,  True, False])
    """
    return pointwise(Le(), input, other, out=out)


class Gt(Relation):
    compute = np.greater
    accepts = REAL


@public
def gt(input: Tensor, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """Where ``input > other``, as bools. ``other`` may be a number.

    Example:
        >>> torch.tensor([1, 2, 3]).gt(2)
        tensor([False, False,  True])
    """
    return pointwise(Gt(), input, other, out=out)


class Ge(Relation):
    compute = np.greater_equal
    accepts = REAL


@public
def ge(input: Tensor, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """Where ``input >= other``, as bools. ``other`` may be a number.

    Example:
        >>> torch.tensor([1, 2, 3]).ge(2)
        tensor([False,  True,  True])
    """
    return pointwise(Ge(), input, other, out=out)


eq_ = in_place_by_out(eq)
ne_ = in_place_by_out(ne)
lt_ = in_place_by_out(lt)
le_ = in_place_by_out(le)
gt_ = in_place_by_out(gt)
ge_ = in_place_by_out(ge)
not_equal, not_equal_ = ne, ne_
less, less_, less_equal, less_equal_ = lt, lt_, le, le_
greater, greater_, greater_equal, greater_equal_ = gt, gt_, ge, ge_
