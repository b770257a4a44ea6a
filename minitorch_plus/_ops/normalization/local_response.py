"""Damps each channel by the energy of its neighbours."""

from __future__ import annotations

from ..._dispatch import Tensor, public
from ..._dispatch.overriding.offer import overridable
from ..padding.constant_pad import constant_pad_nd
from ..precision import widened


def neighbour_sums(squares: Tensor, before: int, after: int) -> Tensor:
    """For each channel, the sum over itself and so many channels before and after it."""
    padded = constant_pad_nd(squares, [0, 0] * (squares.ndim - 2) + [before, after])
    return padded.unfold(1, before + after + 1, 1).sum(-1)


@public
def local_response_norm(
    input: Tensor, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0
) -> Tensor:
    """``x / (k + alpha * m) ** beta``, where ``m`` is the mean square of ``size`` channels.

    The input is ``(N, C, *)``. The window is centred, and zeros lie beyond the ends.
    """
    if input.ndim < 3:
        raise ValueError(
            f"Expected 3D or higher dimensionality input (got {input.ndim} dimensions)"
        )
    if size < 1:
        raise RuntimeError(f"local_response_norm: size must be positive, not {size}")
    if not input.numel():
        return input
    x = widened(input)
    sums = neighbour_sums(x * x, size // 2, (size - 1) // 2)
    if not x.is_floating_point():
        return x / (sums // size * alpha + k) ** beta
    return (x / (sums * (alpha / size) + k) ** beta).to(input.dtype)


@overridable
def cross_map_lrn(input: Tensor, size: int, alpha: float, beta: float, k: float) -> Tensor:
    """The older form, whose window is always odd and, as in PyTorch's, never drops channel 0."""
    if input.ndim != 4:
        raise ValueError(f"expected 4D input (got {input.ndim}D input)")
    squares, reach = input * input, (size - 1) // 2
    sums = neighbour_sums(squares, reach, reach)
    sums[:, reach + 1 :] += squares[:, :1]
    return input / (sums * (alpha / size) + k) ** beta
