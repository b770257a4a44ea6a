"""Making complex numbers, and their conjugates and angles."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array
from ..._core.dtype import dtype
from ..._core.spec import CONJUGATED, NEGATED
from ..._core.strides import broadcast_shape
from ..._dispatch import (
    Gradients,
    OpNode,
    Tensor,
    bind,
    is_sparse,
    is_tensor,
    public,
    require_tensor,
)
from ..forms import deliver, in_place_by_out
from ..shaping.stack import stack
from ..views.conjugate import Conjugate
from ..views.view_as_complex import view_as_complex
from .pointwise import Pointwise, pointwise


class Conj(Pointwise):
    def compute(self, x: Array) -> Array:
        return x.conj()

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.conj_physical()


@public
def conj_physical(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The complex conjugate. A real tensor is returned as it is; a complex one is copied."""
    if input._dtype.is_complex:
        return pointwise(Conj(), input, out=out)
    return input if out is input else deliver(input, out)


@public
def conjugate(input: Tensor) -> Tensor:
    """The complex conjugate, as a view. A real tensor is returned as it is.

    Example:
        >>> torch.tensor([1 + 2j]).conj()
        tensor([1.-2.j])
    """
    if not input._dtype.is_complex:
        return input
    return conj_physical(input) if is_sparse(input) else bind(Conjugate(), input)


@public
def is_conj(input: Tensor) -> bool:
    """Whether the tensor shows the conjugates of what its memory holds.

    Args:
        input: Any tensor.
    """
    return input._spec.flip == CONJUGATED


@public
def is_neg(input: Tensor) -> bool:
    """Whether the tensor shows the negatives of its memory, as ``z.conj().imag`` does.

    Args:
        input: Any tensor.
    """
    return input._spec.flip == NEGATED


@public
def resolve_conj(input: Tensor) -> Tensor:
    """A copy if ``is_conj``, and else the tensor itself."""
    return input.clone() if is_conj(input) else input


@public
def resolve_neg(input: Tensor) -> Tensor:
    """A copy if ``is_neg``, and else the tensor itself."""
    return input.clone() if is_neg(input) else input


class Angle(Pointwise):
    to_float = True
    saves = (0,)

    def result_dtype(self, kind: dtype) -> dtype:
        return kind.to_real()

    def compute(self, z: Array) -> Array:
        if z.dtype.kind == "c":
            return np.angle(z)
        return np.where(np.isnan(z), z, (z < 0) * z.dtype.type(math.pi))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        z = node.input()
        if not z.is_complex():
            return grad.new_zeros(grad.shape)
        return (grad * 1j * z / z.abs().square()).masked_fill(z == 0, 0)


@public
def angle(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    r"""The argument of each number, in radians: :math:`\pi` for a negative real one."""
    return pointwise(Angle(), input, out=out)


@public
def make_complex(real: Tensor, imag: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The complex numbers ``real + 1j * imag``, from two floating-point tensors of one dtype.

    Args:
        real, imag: The two parts, which broadcast.

    Example:
        >>> torch.complex(torch.tensor([3.0]), torch.tensor([4.0])).abs().tolist()
        [5.0]
    """
    _check_parts("complex", real, imag, out)
    shape = broadcast_shape(real.shape, imag.shape)
    pairs = stack([real.expand(shape), imag.expand(shape)], -1)
    return deliver(view_as_complex(pairs.contiguous()).clone(), out)


@public
def polar(abs: Tensor, angle: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The complex numbers ``abs * exp(1j * angle)``.

    Args:
        abs: The magnitudes, as floats.
        angle: The angles, in radians and of the same dtype. The two broadcast.

    Example:
        >>> torch.polar(torch.tensor([2.0]), torch.tensor([1.0]))
        tensor([1.0806+1.6829j])
    """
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
