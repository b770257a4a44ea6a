"""Reads the arguments of a transform, and runs it on an input of the right size and dtype."""

from __future__ import annotations

from ..._core import Shape, dtypes
from ..._dispatch import Tensor, bind
from ..arguments import Dims, as_int, int_tuple, wrap_dims
from .fourier import Fourier
from .hermitian_fourier import HermitianFourier
from .real_fourier import RealFourier, resized

_FORWARD_POWERS = {None: 0.0, "backward": 0.0, "ortho": 0.5, "forward": 1.0}


def _power(name: str, norm: str | None, inverse: bool) -> float:
    if norm not in _FORWARD_POWERS:
        raise RuntimeError(f"{name}: Invalid normalization mode: {norm!r}")
    return 1 - _FORWARD_POWERS[norm] if inverse else _FORWARD_POWERS[norm]


def _floating(name: str, x: Tensor) -> Tensor:
    if x._dtype._narrow:
        raise RuntimeError(f"{name}: Unsupported dtype {x.dtype}")
    return x if x._dtype._differentiable else x.to(dtypes.get_default_dtype())


def _as_complex(x: Tensor) -> Tensor:
    return x.to(x.dtype.to_complex())


def _lengths(name: str, x: Tensor, s: Dims, dim: Dims, from_half: bool) -> dict[int, int]:
    """The length of the signal along each axis to be transformed."""
    given = None if s is None else int_tuple((s,), "s")
    if dim is None:
        dim = range(x.ndim - (x.ndim if given is None else len(given)), x.ndim)
        if len(dim) > x.ndim:
            raise RuntimeError(f"{name}: Got shape {s} for a tensor of only {x.ndim} dimensions")
    axes = wrap_dims(dim, x.ndim)
    if axes and not x.ndim:
        raise IndexError(f"{name}: Dimension specified as {dim} but tensor has no dimensions")
    given = (-1,) * len(axes) if given is None else given
    if len(given) != len(axes):
        raise RuntimeError(f"{name}: dim and shape must have the same length, not {dim} and {s}")
    lengths = {axis: x.shape[axis] if n == -1 else n for axis, n in zip(axes, given, strict=True)}
    if from_half and axes and given[-1] == -1:
        lengths[axes[-1]] = 2 * (x.shape[axes[-1]] - 1)
    if (shortest := min(lengths.values(), default=1)) < 1:
        raise RuntimeError(f"{name}: Invalid number of data points ({shortest}) specified")
    return lengths


def _fitted(x: Tensor, lengths: dict[int, int]) -> Tensor:
    for axis, length in lengths.items():
        x = resized(x, axis, length)
    return x


def _require_axes(name: str, lengths: dict[int, int]) -> Shape:
    if not lengths:
        raise RuntimeError(f"{name} must transform at least one axis")
    return tuple(lengths)


def one_length(n: int | None) -> Shape | None:
    """The ``n`` of a one-dimensional transform as an ``s``, in which -1 would mean something."""
    if n is not None and as_int(n, "n") < 1:
        raise RuntimeError(f"Invalid number of data points ({n}) specified")
    return None if n is None else (n,)


def whole(name: str, x: Tensor, s: Dims, dim: Dims, norm: str | None, inverse: bool) -> Tensor:
    """From any signal to all of its spectrum, or back."""
    lengths, power = _lengths(name, x, s, dim, False), _power(name, norm, inverse)
    x = _fitted(_as_complex(_floating(name, x)), lengths)
    return bind(Fourier(tuple(lengths), inverse, power), x)


def to_half(name: str, x: Tensor, s: Dims, dim: Dims, norm: str | None, inverse: bool) -> Tensor:
    """From real values to one half of a result with Hermitian symmetry."""
    if x.is_complex():
        raise RuntimeError(f"{name} expects a real input tensor, but got {x.dtype}")
    lengths = _lengths(name, x, s, dim, False)
    op = RealFourier(_require_axes(name, lengths), _power(name, norm, inverse))
    result = bind(op, _fitted(_floating(name, x), lengths))
    return result.conj() if inverse else result


def from_half(name: str, x: Tensor, s: Dims, dim: Dims, norm: str | None, inverse: bool) -> Tensor:
    """From one half of an input with Hermitian symmetry to real values."""
    lengths = _lengths(name, x, s, dim, True)
    axes = _require_axes(name, lengths)
    op = HermitianFourier(axes, tuple(lengths.values()), _power(name, norm, inverse))
    x = _fitted(_as_complex(_floating(name, x)), lengths | {axes[-1]: lengths[axes[-1]] // 2 + 1})
    return bind(op, x if inverse else x.conj())
