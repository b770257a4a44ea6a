"""Where each frequency lies in a spectrum."""

from __future__ import annotations

from typing import Unpack

from ..._core import dtypes
from ..._dispatch import Tensor, public
from ..arguments import Dims, as_int, int_tuple, wrap_dim
from ..creation.options import Options, finish, resolve
from ..creation.ranges import arange


def _frequencies(n: int, d: float, onesided: bool, options: Options) -> Tensor:
    kind, where = resolve(options)
    if as_int(n, "n") < 0:
        raise RuntimeError(f"the length of a signal can't be negative, but got {n}")
    if not kind._differentiable:
        raise RuntimeError(f"frequencies need a floating point or complex dtype, not {kind}")
    cycles = arange(n // 2 + 1 if onesided else n, dtype=dtypes.float64, device=where)
    if not onesided:
        cycles = cycles.where(cycles < (n + 1) // 2, cycles - n)
    return finish((cycles / (n * float(d))).to(kind), options)


@public
def fftfreq(n: int, d: float = 1.0, **options: Unpack[Options]) -> Tensor:
    """The frequency of each value of ``fft``, for ``n`` samples that are ``d`` apart.

    Example:
        >>> torch.fft.fftfreq(4)
        tensor([ 0.0000,  0.2500, -0.5000, -0.2500])
    """
    return _frequencies(n, d, False, options)


@public
def rfftfreq(n: int, d: float = 1.0, **options: Unpack[Options]) -> Tensor:
    """The frequency of each value of ``rfft``, for ``n`` samples that are ``d`` apart."""
    return _frequencies(n, d, True, options)


def _shift(input: Tensor, dim: Dims, direction: int) -> Tensor:
    axes = (
        range(input.ndim) if dim is None else [wrap_dim(d, input.ndim) for d in int_tuple((dim,))]
    )
    if not axes or not input.ndim:
        raise RuntimeError(f"no dimension to shift in shape {list(input.shape)} with dim={dim}")
    return input.roll([direction * (input.shape[axis] // 2) for axis in axes], list(axes))


@public
def fftshift(input: Tensor, dim: Dims = None) -> Tensor:
    """Puts a spectrum in ascending order of frequency, along ``dim`` or every dimension."""
    return _shift(input, dim, 1)


@public
def ifftshift(input: Tensor, dim: Dims = None) -> Tensor:
    """Undoes ``fftshift``."""
    return _shift(input, dim, -1)
