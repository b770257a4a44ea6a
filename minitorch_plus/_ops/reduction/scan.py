"""The base of ops that give a running result along one dimension."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core import Spec
from ..._core.dtypes import DTypeLike, as_dtype, bool_
from ..._dispatch import Primitive, Tensor, bind, shifting
from ..arguments import wrap_dim
from ..forms import old_value, overwrite


class Scan(Primitive):
    """An op along ``axis`` of an input that has at least one dimension."""

    axis: int
    batch = shifting("axis")

    def infer(self, x: Spec) -> Any:
        return x.like()

    def gather_from_later(self, terms: Tensor, links: Tensor) -> Tensor:
        """Solves ``s[i] = terms[i] + links[i] * s[i + 1]``; ``links`` is one shorter.

        Each round doubles the stretch of later terms that every ``s[i]`` has taken in.
        """
        terms, links = terms.transpose(0, self.axis), links.transpose(0, self.axis)
        reach = 1
        while reach < len(terms):
            reached = links * terms[reach:]
            terms = terms.clone()
            terms[:-reach] += reached
            links = links[:-reach] * links[reach:]
            reach *= 2
        return terms.transpose(0, self.axis)


def scan(make: Callable[[int], Scan], input: Tensor, dim: int) -> Any:
    """Applies ``make(axis)``. A 0-d tensor counts as one element."""
    ndim = input._spec.ndim
    op = make(wrap_dim(dim, ndim))
    if ndim:
        return bind(op, input)
    result: Any = bind(op, input.unsqueeze(0))
    return [part[0].clone() for part in result] if type(result) is tuple else result[0].clone()


def refuse_bool(input: Tensor, function: str) -> Tensor:
    """The input, unless it is to be accumulated as booleans."""
    if input._dtype is bool_:
        raise NotImplementedError(f"{function} is not implemented for dtype={bool_}")
    return input


def scan_in_place(
    function: Callable[..., Tensor], input: Tensor, dim: int, dtype: DTypeLike | None
) -> Tensor:
    """Overwrites ``input`` with its running sum or product, kept in its own dtype."""
    if dtype is not None and as_dtype(dtype) is not input._dtype:
        raise RuntimeError(f"{function.__name__}_: can't change {input.dtype} to {dtype} in place")
    return overwrite(input, function(old_value(input), dim, dtype=input._dtype))
