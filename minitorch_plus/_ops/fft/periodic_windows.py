"""The windows of the top level, which are periodic by default, as ``stft`` wants them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Unpack

from ..._core import dtypes
from ..._dispatch import Tensor, public
from ..arguments import as_int
from ..creation.options import Options, finish, resolve
from . import windows


def _make(
    window: Callable[..., Tensor], length: int, periodic: bool, options: Options, **settings: Any
) -> Tensor:
    kind, where = resolve(options)
    if as_int(length, "window_length") < 0 or not kind.is_floating_point:
        raise RuntimeError(
            f"a window needs a non-negative window_length and a floating point dtype, but got "
            f"{length} and {kind}"
        )
    exact = window(length, sym=not periodic, dtype=dtypes.float64, device=where, **settings)
    return finish(exact.to(kind), options)


@public
def hann_window(window_length: int, periodic: bool = True, **options: Unpack[Options]) -> Tensor:
    r"""A raised cosine that ends at 0: :math:`w_i = \sin^2(\pi i / N)`.

    Args:
        window_length: The length of the result.
        periodic: :math:`N` is that length, which suits ``stft``. If False it is one less, and the
            window is symmetric.

    Example:
        >>> torch.hann_window(4)
        tensor([0.0000, 0.5000, 1.0000, 0.5000])
    """
    return _make(windows.hann, window_length, periodic, options)


@public
def hamming_window(
    window_length: int,
    periodic: bool = True,
    alpha: float = 0.54,
    beta: float = 0.46,
    **options: Unpack[Options],
) -> Tensor:
    """``alpha - beta * cos(x)`` over one turn. See ``hann_window`` for ``periodic``."""
    return _make(windows.general_cosine, window_length, periodic, options, a=(alpha, beta))


@public
def blackman_window(
    window_length: int, periodic: bool = True, **options: Unpack[Options]
) -> Tensor:
    """``signal.windows.blackman``. See ``hann_window`` for ``periodic``."""
    return _make(windows.blackman, window_length, periodic, options)


@public
def bartlett_window(
    window_length: int, periodic: bool = True, **options: Unpack[Options]
) -> Tensor:
    """A triangle that ends at 0. See ``hann_window`` for ``periodic``."""
    return _make(windows.bartlett, window_length, periodic, options)


@public
def kaiser_window(
    window_length: int, periodic: bool = True, beta: float = 12.0, **options: Unpack[Options]
) -> Tensor:
    """``signal.windows.kaiser``. See ``hann_window`` for ``periodic``."""
    return _make(windows.kaiser, window_length, periodic, options, beta=abs(beta))
