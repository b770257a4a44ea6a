"""Making complex numbers, and their conjugates and angles."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array
from ...core.strides import broadcast_shape
from ...engine.link import is_tensor
from ...engine.op import Gradients
from ..arguments import require_tensor, tensor_function
from ..forms import deliver, in_place_by_out
from ..shaping.cat import stack
from ..views.view_as_complex import view_as_complex
from .pointwise import Pointwise, pointwise
from .signatures import unary

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Conj(Pointwise):
    def compute(self, x: Array) -> Array:
        return x.conj()

    def backward(self, grad: Tensor) -> Gradients:
        return grad.conj()


@tensor_function
def conj_physical(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The complex conjugate. A real tensor is returned as it is; a complex one is copied."""
    if input._dtype.is_complex:
        return pointwise(Conj(), input, out=out)
    return input if out is input else deliver(input, out)


def conjugate(input: Tensor) -> Tensor:
    """The complex conjugate. Unlike PyTorch's, it is a copy and not a view of a complex tensor."""
    return input if is_tensor(input) and not input._dtype.is_complex else conj_physical(input)


@tensor_function
def is_conj(input: Tensor) -> bool:
    """Always False: ``conj`` computes its result at once, so no conjugation is ever pending."""
    return False


@tensor_function
def is_neg(input: Tensor) -> bool:
    """Always False: no negation is ever pending."""
    return False


@tensor_function
def resolve_conj(input: Tensor) -> Tensor:
    """The tensor itself, since no conjugation is ever pending."""
    return input


@tensor_function
def resolve_neg(input: Tensor) -> Tensor:
    """The tensor itself, since no negation is ever pending."""
    return input


class Angle(Pointwise):
    r"""The argument of each number, in radians: :math:`\pi` for a negative real one."""

    to_float = True
    keeps_dtype = False
    saves = (0,)

    def compute(self, z: Array) -> Array:
        if z.dtype.kind == "c":
            return np.angle(z)
        return np.where(np.isnan(z), z, (z < 0) * z.dtype.type(math.pi))

    def backward(self, grad: Tensor) -> Gradients:
        z = self.input()
        if not z.is_complex():
            return grad.new_zeros(grad.shape)
        return (grad * 1j * z / z.abs().square()).masked_fill(z == 0, 0)


@tensor_function
def make_complex(real: Tensor, imag: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The complex numbers ``real + 1j * imag``, from two floating-point tensors of one dtype.

    Example:
        >>> torch.complex(torch.tensor([3.0]), torch.tensor([4.0])).abs().tolist()
        [5.0]
    """
    _check_parts("complex", real, imag, out)
    shape = broadcast_shape(real.shape, imag.shape)
    pairs = stack([real.expand(shape), imag.expand(shape)], -1)
    return deliver(view_as_complex(pairs.contiguous()).clone(), out)


@tensor_function
def polar(abs: Tensor, angle: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The complex numbers ``abs * exp(1j * angle)``."""
    _check_parts("polar", abs, angle, out)
    return make_complex(abs * angle.cos(), abs * angle.sin(), out=out)


def _check_parts(name: str, first: Tensor, second: Tensor, out: Tensor | None) -> None:
    require_tensor(second, name, "imag" if name == "complex" else "angle")
    kind = first._dtype
    if (
        kind is not second._dtype
        or kind.is_complex
        or (kind._complex or kind).to_real() is not kind
        or not kind.is_floating_point
    ):
        raise RuntimeError(
            f"{name} expects two float16, float32 or float64 tensors of one dtype, "
            f"but got {kind} and {second.dtype}"
        )
    if is_tensor(out) and out._dtype is not kind.to_complex():
        raise RuntimeError(f"{name} expects out to be {kind.to_complex()}, but got {out.dtype}")


conj_physical_ = in_place_by_out(conj_physical)
angle = unary("angle", Angle)[0]
