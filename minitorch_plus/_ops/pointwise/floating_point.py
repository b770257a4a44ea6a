"""Ops on the representation of floating-point numbers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...core.arrays import Array, namespace
from ...core.dtype import INTEGER, dtype
from ...core.strides import broadcast_shape
from ...engine.apply import apply, apply_several
from ...engine.link import is_tensor
from ...engine.op import Gradients
from ..arguments import require_tensor, tensor_function
from ..forms import deliver, deliver_all, in_place, in_place_by_out
from ..named_results import return_type
from .pointwise import FLOATS, Pointwise, pointwise, promote
from .signatures import binary

if TYPE_CHECKING:
    from ..._tensor import Tensor


class NanToNum(Pointwise):
    saves = (0,)

    def __init__(self, nan: float, posinf: float, neginf: float) -> None:
        self.nan, self.posinf, self.neginf = nan, posinf, neginf

    def compute(self, x: Array) -> Array:
        if x.dtype.kind == "c":
            result = namespace(x).empty_like(x)
            result.real, result.imag = self.compute(x.real), self.compute(x.imag)
            return result
        if x.dtype.kind != "f":
            return x
        finite = np.where(x == math.inf, self.posinf, np.where(x == -math.inf, self.neginf, x))
        return np.where(np.isnan(x), self.nan, finite)

    def backward(self, grad: Tensor) -> Gradients:
        return grad * self.input().isfinite()


@tensor_function
def nan_to_num(
    input: Tensor,
    nan: float | None = 0.0,
    posinf: float | None = None,
    neginf: float | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Replaces NaN and the infinities; by default, with 0 and the dtype's extremes.

    Example:
        >>> torch.nan_to_num(torch.tensor([torch.nan, torch.inf]), posinf=9).tolist()
        [0.0, 9.0]
    """
    largest = _largest(input._dtype.to_real())
    op = NanToNum(
        0.0 if nan is None else float(nan),
        largest if posinf is None else float(posinf),
        -largest if neginf is None else float(neginf),
    )
    return pointwise(op, input, out=out)


def _largest(kind: dtype) -> float:
    if not kind.is_floating_point:
        return math.inf
    return float(np.nextafter(*np.array([math.inf, 0]).astype(kind._numpy)))


class NextAfter(Pointwise):
    """The nearest representable number to ``input`` in the direction of ``other``."""

    compute = np.nextafter
    accepts = FLOATS
    widens = False
    saves = (0, 1)

    def backward(self, grad: Tensor) -> Gradients:
        return grad.where(self.input(0) != self.input(1), 0), grad.new_zeros(grad.shape)


class Frexp(Pointwise):
    accepts = FLOATS
    saves_result = True

    def forward(self, x: Array) -> Array:
        return tuple(np.frexp(x))

    def backward(self, grad: Tensor) -> Gradients:
        return ldexp(grad, -self.result(1))


@return_type("frexp")
class frexp_result(NamedTuple):
    """What ``frexp`` returns."""

    mantissa: Tensor
    exponent: Tensor


@tensor_function
def frexp(input: Tensor, *, out: Sequence[Tensor] | None = None) -> frexp_result:
    """Splits each number into ``mantissa * 2**exponent``, with ``0.5 <= abs(mantissa) < 1``."""
    op = Frexp()
    parts = frexp_result(*apply_several(op, *promote(op, (input,))))
    for name, part, target in zip(parts._fields, parts, out or (), strict=False):
        if is_tensor(target) and target._dtype is not part._dtype:
            raise RuntimeError(f"frexp expects {name} to be {part.dtype}, but got {target.dtype}")
    return deliver_all(parts, out)


class Ldexp(Pointwise):
    """Scales by whole powers of two exactly, even where the power alone would overflow."""

    saves = (1,)

    def compute(self, x: Array, exponent: Array) -> Array:
        return np.ldexp(x, exponent)

    def backward(self, grad: Tensor) -> Gradients:
        return apply(Ldexp(), grad, self.input(1))


@tensor_function
def ldexp(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``input * 2**other``."""
    require_tensor(other, "ldexp", "other")
    if input._dtype.is_floating_point and other._dtype._category == INTEGER:
        broadcast_shape(input.shape, other.shape)
        return deliver(apply(Ldexp(), input, other), out)
    return deliver(input * 2.0**other, out)


nan_to_num_, ldexp_ = in_place_by_out(nan_to_num), in_place(ldexp)
nextafter, nextafter_ = binary("nextafter", NextAfter, tensors=2)
