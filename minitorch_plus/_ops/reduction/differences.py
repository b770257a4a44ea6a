"""Finite differences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core.dtypes import bool_, uint8
from ..._core.promotion import promote_types
from ..._dispatch import Tensor, is_tensor, public
from ..arguments import Dims, Operand, as_number, wrap_dim, wrap_dims
from ..forms import deliver
from ..shaping.cat import cat


def neighbours(x: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    """Views of all but the last element along an axis, and of all but the first."""
    steps = max(x.shape[axis] - 1, 0)
    return x.narrow(axis, 0, steps), x.narrow(axis, x.shape[axis] - steps, steps)


@public
def diff(
    input: Tensor,
    n: int = 1,
    dim: int = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element less the one before it along ``dim``: :math:`y_i = x_{i+1} - x_i`.

    Args:
        input: The values. The result is shorter along ``dim``, by ``n``.
        n: How many times to take differences.
        prepend, append: Joined to the input along ``dim`` first.

    Example:
        >>> torch.tensor([1, 4, 9]).diff().tolist()
        [3, 5]
    """
    if not input.ndim or n < 0:
        raise RuntimeError(
            "diff expects an input of at least one dimension and an order of at least 0, "
            f"but got shape {list(input.shape)} and n={n}"
        )
    axis = wrap_dim(dim, input.ndim)
    parts = [part for part in (prepend, input, append) if part is not None]
    if len({(p.ndim, p.shape[:axis], p.shape[axis + 1 :]) for p in parts}) > 1:
        raise RuntimeError(
            f"diff expects prepend and append to match the input except in dimension {axis}, "
            f"but got shapes {[list(part.shape) for part in parts]}"
        )
    if n == 0:
        return deliver(input.clone(), out)
    result = cat(parts, axis) if len(parts) > 1 else input
    for _ in range(min(n, result.shape[axis] + 1)):
        before, after = neighbours(result, axis)
        result = after != before if result._dtype is bool_ else after - before
    return deliver(result, out)


@public
def gradient(
    input: Tensor,
    *,
    spacing: Operand | Sequence[Operand] | None = None,
    dim: Dims = None,
    edge_order: int = 1,
) -> tuple[Tensor, ...]:
    """Estimates the slope along each dimension in ``dim`` by central differences.

    Args:
        input: Samples of a function on a grid.
        spacing: The step between samples, or a list with, for each dimension, its step or the
            vector of its coordinates.
        dim: The dimensions; all by default.
        edge_order: 1 or 2, the order of the one-sided estimate at either end.
    """
    if input._dtype in (uint8, bool_):
        raise RuntimeError(f"gradient does not support {input.dtype} input")
    if edge_order not in (1, 2):
        raise RuntimeError(f"gradient only supports edge_order 1 or 2, not {edge_order}")
    axes = tuple(range(input.ndim)) if dim is None else wrap_dims(dim, input.ndim)
    steps: Any = 1 if spacing is None else spacing
    if not isinstance(steps, tuple | list):
        steps = [as_number(steps, "spacing")] * len(axes)
    if len(steps) != len(axes):
        raise RuntimeError(f"gradient expected {len(axes)} spacings, but got {len(steps)}")
    if any(not input.ndim or input.shape[axis] <= edge_order for axis in axes):
        raise RuntimeError(
            f"gradient expected each dimension size to be at least edge_order+1, "
            f"but got shape {list(input.shape)} and edge_order={edge_order}"
        )
    return tuple(
        _slopes(input.transpose(axis, -1), step, edge_order).transpose(axis, -1).contiguous()
        for axis, step in zip(axes, steps, strict=True)
    )


def _slopes(y: Tensor, spacing: Operand, edge_order: int) -> Tensor:
    """Along the last axis, the slope of the parabola through each sample and its neighbours."""
    if not is_tensor(spacing) or not spacing.ndim:
        first = diff(y)
        inner = (y[..., 2:] - y[..., :-2]) / 2
        start, end = first[..., :1], first[..., -1:]
        if edge_order == 2:
            start, end = 2 * start - inner[..., :1], 2 * end - inner[..., -1:]
        return cat([start, inner, end], -1) / spacing
    if spacing.shape != y.shape[-1:]:
        raise RuntimeError(
            f"gradient expected a vector of {y.shape[-1]} coordinates, not {list(spacing.shape)}"
        )
    y, h = y.to(promote_types(y._dtype, spacing._dtype)), diff(spacing)
    first = diff(y) / h
    bend = diff(first) / (h[:-1] + h[1:])
    start, end = first[..., :1], first[..., -1:]
    if edge_order == 2:
        start, end = start - bend[..., :1] * h[:1], end + bend[..., -1:] * h[-1:]
    return cat([start, first[..., :-1] + bend * h[:-1], end], -1)
