"""Windows that taper a frame of a signal, as ``signal.windows`` names them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Unpack

from ..._core import dtypes
from ..._core.layout import strided
from ..._dispatch import Tensor, public
from ..arguments import as_int
from ..creation.options import Options, finish, resolve
from ..creation.ranges import arange
from ..special.cylindrical import i0e


def _window(M: int, sym: bool, options: Options, shape: Callable[[Tensor, int], Tensor]) -> Tensor:
    """``shape`` gets each sample's offset from the middle, and the distance between the ends."""
    if as_int(M, "M") < 0:
        raise ValueError(f"a window requires non-negative window length, got M={M}")
    if options.get("layout") not in (None, strided):
        raise ValueError(f"a window is a strided tensor, not {options['layout']}")
    kind, where = resolve(options)
    if kind not in (dtypes.float32, dtypes.float64):
        raise ValueError(f"a window expects float32 or float64 dtypes, got: {kind}")
    span = M - 1 if sym or M == 1 else M
    offsets = arange(M, dtype=dtypes.float64, device=where) - span / 2
    return finish(shape(offsets, span).to(kind), options)


@public
def general_cosine(
    M: int, *, a: Iterable[float], sym: bool = True, **options: Unpack[Options]
) -> Tensor:
    """The sum of ``a[k] * cos(2 * pi * k * x)``, where x runs from -1/2 to 1/2."""
    if not isinstance(a, Iterable):
        raise TypeError(f"Coefficients must be a list/tuple, not {a!r}")
    if not (weights := [float(weight) for weight in a]):
        raise ValueError("Coefficients cannot be empty")

    def shape(x: Tensor, span: int) -> Tensor:
        if not span:
            return x + 1
        waves = (w * (2 * math.pi * k * x / span).cos() for k, w in enumerate(weights) if k)
        return sum(waves, x.new_full(x.shape, weights[0]))

    return _window(M, sym, options, shape)


@public
def general_hamming(
    M: int, *, alpha: float = 0.54, sym: bool = True, **options: Unpack[Options]
) -> Tensor:
    """``general_cosine`` with the weights ``alpha`` and ``1 - alpha``."""
    return general_cosine(M, a=(alpha, 1 - alpha), sym=sym, **options)


@public
def hamming(M: int, *, sym: bool = True, **options: Unpack[Options]) -> Tensor:
    """A raised cosine that ends at 0.08."""
    return general_hamming(M, sym=sym, **options)


@public
def hann(M: int, *, sym: bool = True, **options: Unpack[Options]) -> Tensor:
    """A raised cosine that ends at 0.

    Example:
        >>> torch.signal.windows.hann(5)
        tensor([0.0000, 0.5000, 1.0000, 0.5000, 0.0000])
    """
    return general_hamming(M, alpha=0.5, sym=sym, **options)


@public
def blackman(M: int, *, sym: bool = True, **options: Unpack[Options]) -> Tensor:
    """``general_cosine`` with the weights 0.42, 0.5 and 0.08."""
    return general_cosine(M, a=(0.42, 0.5, 0.08), sym=sym, **options)


@public
def nuttall(M: int, *, sym: bool = True, **options: Unpack[Options]) -> Tensor:
    """The ``general_cosine`` of four terms that has the lowest side lobes."""
    return general_cosine(M, a=(0.3635819, 0.4891775, 0.1365995, 0.0106411), sym=sym, **options)


@public
def bartlett(M: int, *, sym: bool = True, **options: Unpack[Options]) -> Tensor:
    """A triangle that ends at 0."""
    return _window(M, sym, options, lambda x, span: 1 - abs(2 * x) / max(span, 1))


@public
def cosine(M: int, *, sym: bool = True, **options: Unpack[Options]) -> Tensor:
    """One arch of a cosine, which reaches 0 half a sample beyond each end."""
    return _window(M, sym, options, lambda x, span: (math.pi * x / (span + 1)).cos())


@public
def exponential(
    M: int,
    *,
    center: float | None = None,
    tau: float = 1.0,
    sym: bool = True,
    **options: Unpack[Options],
) -> Tensor:
    """``exp(-abs(n - center) / tau)``. Only a window that is not ``sym`` may be off centre."""
    if tau <= 0:
        raise ValueError(f"Tau must be positive, got: {tau} instead.")
    if sym and center is not None:
        raise ValueError(f"Center must be None for symmetric windows, not {center}")

    def shape(x: Tensor, span: int) -> Tensor:
        return (-abs(x if center is None else x + span / 2 - center) / tau).exp()

    return _window(M, sym, options, shape)


@public
def gaussian(M: int, *, std: float = 1.0, sym: bool = True, **options: Unpack[Options]) -> Tensor:
    """A bell of height 1, whose standard deviation is ``std`` samples."""
    if std <= 0:
        raise ValueError(f"Standard deviation must be positive, got: {std} instead.")
    return _window(M, sym, options, lambda x, _: (-((x / std) ** 2) / 2).exp())


@public
def kaiser(M: int, *, beta: float = 12.0, sym: bool = True, **options: Unpack[Options]) -> Tensor:
    """``i0(beta * sqrt(1 - x ** 2)) / i0(beta)``, where x runs from -1 to 1."""
    if beta < 0:
        raise ValueError(f"beta must be non-negative, got: {beta} instead.")

    def shape(x: Tensor, span: int) -> Tensor:
        z = beta * (1 - (2 * x / max(span, 1)) ** 2).sqrt()
        return i0e(z) / i0e(x.new_full((), beta)) * (z - beta).exp()

    return _window(M, sym, options, shape)
