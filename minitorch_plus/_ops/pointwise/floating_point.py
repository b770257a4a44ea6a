"""Ops on the representation of floating-point numbers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._core import Array, Spec, dtypes, namespace
from ..._core.dtype import INTEGER, dtype
from ..._dispatch import (
    Gradients,
    OpNode,
    Primitive,
    Tensor,
    bind,
    bind_several,
    is_tensor,
    public,
    shifting,
)
from ..arguments import as_float
from ..forms import deliver, deliver_all, in_place, in_place_by_out
from ..named_results import return_type
from .pointwise import FLOATS, Pointwise, pointwise


class NanToNum(Pointwise):
    nan: float
    posinf: float
    neginf: float
    saves = (0,)

    def compute(self, x: Array) -> Array:
        if x.dtype.kind == "c":
            result = namespace(x).empty_like(x)
            result.real, result.imag = self.compute(x.real), self.compute(x.imag)
            return result
        if x.dtype.kind != "f":
            return x
        finite = np.where(x == math.inf, self.posinf, np.where(x == -math.inf, self.neginf, x))
        return np.where(np.isnan(x), self.nan, finite)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * node.input().isfinite()


@public
def nan_to_num(
    input: Tensor,
    nan: float | None = 0.0,
    posinf: float | None = None,
    neginf: float | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Replaces NaN and the infinities; by default, with 0 and the dtype's extremes.

    Args:
        nan: What NaN becomes.
        posinf: What infinity becomes; by default, the dtype's largest number.
        neginf: What negative infinity becomes; by default, its lowest.

    Example:
        >>> torch.nan_to_num(torch.tensor([torch.nan, torch.inf]), posinf=9).tolist()
        [0.0, 9.0]
    """
    largest = _largest(input._dtype.to_real())
    op = NanToNum(
        0.0 if nan is None else as_float(nan),
        largest if posinf is None else as_float(posinf),
        -largest if neginf is None else as_float(neginf),
    )
    return pointwise(op, input, out=out)


def _largest(kind: dtype) -> float:
    if not kind.is_floating_point:
        return math.inf
    return float(np.nextafter(*np.array([math.inf, 0]).astype(kind._numpy)))


class NextAfter(Pointwise):
    compute = np.nextafter
    accepts = FLOATS
    widens = False
    saves = (0, 1)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.where(node.input(0) != node.input(1), 0), grad.new_zeros(grad.shape)


@public
def nextafter(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The nearest representable number to ``input`` in the direction of ``other``."""
    return pointwise(NextAfter(), input, other, out=out)


class Frexp(Primitive):
    saves_result = True
    batch = shifting()

    def infer(self, x: Spec) -> tuple[Spec, Spec]:
        if not x.dtype.is_floating_point:
            raise NotImplementedError(f"frexp is not implemented for {x.dtype}")
        return x.copied(), x.copied(dtypes.int32)

    def forward(self, x: Array) -> tuple[Array, ...]:
        return tuple(np.frexp(x))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return ldexp(grad, -node.result(1))


@return_type("frexp")
class frexp_result(NamedTuple):
    """What ``frexp`` returns."""

    mantissa: Tensor
    exponent: Tensor


@public
def frexp(input: Tensor, *, out: Sequence[Tensor] | None = None) -> frexp_result:
    """Splits each number into ``mantissa * 2**exponent``, with ``0.5 <= abs(mantissa) < 1``."""
    parts = frexp_result(*bind_several(Frexp(), input))
    for name, part, target in zip(parts._fields, parts, out or (), strict=False):
        if is_tensor(target) and target._dtype is not part._dtype:
            raise RuntimeError(f"frexp expects {name} to be {part.dtype}, but got {target.dtype}")
    return deliver_all(parts, out)


class Ldexp(Pointwise):
    """Scales by whole powers of two exactly, even where the power alone would overflow."""

    saves = unpromoted = (1,)

    def compute(self, x: Array, exponent: Array) -> Array:
        return np.ldexp(x, exponent)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(Ldexp(), grad, node.input(1))


@public
def ldexp(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``input * 2**other``."""
    if input._dtype.is_floating_point and other._dtype._category == INTEGER:
        return deliver(bind(Ldexp(), input, other), out)
    return deliver(input * 2.0**other, out)


nan_to_num_, ldexp_ = in_place_by_out(nan_to_num), in_place(ldexp)
nextafter_ = in_place_by_out(nextafter)
