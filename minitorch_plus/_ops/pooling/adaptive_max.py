"""Max pooling to a given output size."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core import Array
from ..._dispatch import Tensor, public
from ..spatial import check_spatial
from .adaptive import OutputSize, adaptive_windows, output_sizes
from .max_pool import indices_sentence, max_pool1d, max_pool2d, max_pool3d
from .window_argmax import WindowArgmax, window_maxima


def _windows(length: int, count: int) -> Array:
    """A short window repeats its last element, which can't change its maximum."""
    positions, ends = adaptive_windows(length, count)
    return positions.clip(None, ends - 1)[None]


def _adaptive_max_pool(dims: int, with_indices: bool) -> Callable[..., Any]:
    name = f"adaptive_max_pool{dims}d" + "_with_indices" * with_indices

    def pool(input: Tensor, output_size: OutputSize, return_indices: bool = False) -> Any:
        output = output_sizes(name, dims, input, output_size)
        pairs = tuple(zip(check_spatial(name, input, dims), output, strict=True))
        return_indices = with_indices or return_indices
        if all(count and length % count == 0 for length, count in pairs):
            kernel = [length // count for length, count in pairs]
            return (max_pool1d, max_pool2d, max_pool3d)[dims - 1](
                input.contiguous() if dims == 3 else input, kernel, return_indices=return_indices
            )
        result = window_maxima(WindowArgmax(_windows, pairs), input)
        return result if return_indices else result[0]

    pool.__name__ = pool.__qualname__ = name
    pool.__doc__ = f"""Max-pools a {dims}-d ``(N, C, *)`` or ``(C, *)`` to ``output_size``.

    {indices_sentence(with_indices)}
    """
    return public(pool)


adaptive_max_pool1d = _adaptive_max_pool(1, False)
adaptive_max_pool2d = _adaptive_max_pool(2, False)
adaptive_max_pool3d = _adaptive_max_pool(3, False)
adaptive_max_pool1d_with_indices = _adaptive_max_pool(1, True)
adaptive_max_pool2d_with_indices = _adaptive_max_pool(2, True)
adaptive_max_pool3d_with_indices = _adaptive_max_pool(3, True)
