"""Max pooling with a stride that is no integer (Graham, 2014)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array, Shape, namespace
from ..._dispatch import Tensor, public
from ..arguments import Sizes
from ..precision import require_floating
from ..spatial import check_spatial, per_axis
from .max_pool import indices_sentence
from .window_argmax import WindowArgmax, window_maxima


def _windows(length: int, count: int, kernel: int, samples: Array) -> Array:
    """The positions in each window of each plane, from one uniform sample for each plane."""
    xp, shift = namespace(samples), samples[:, None]
    stride = samples.dtype.type(length - kernel) / max(count - 1, 1)
    steps = xp.arange(count, dtype=samples.dtype)
    starts = (np.trunc((steps + shift) * stride) - np.trunc(shift * stride)).astype(np.int64)
    starts[:, -1:] = length - kernel
    positions: Array = starts.clip(0, length - kernel)[..., None] + xp.arange(kernel)
    return positions


def _output_size(name: str, size: Shape, output_size: Sizes | None, ratio: Any) -> Shape:
    if output_size is not None:
        return per_axis(output_size, len(size), "output_size")
    if ratio is None:
        raise ValueError(f"{name} requires specifying either an output_size or an output_ratio")
    ratios = ratio if isinstance(ratio, Sequence) else [ratio] * len(size)
    if len(ratios) != len(size):
        raise ValueError(
            f"{name}: output_ratio must be a number or {len(size)} of them, not {ratio}"
        )
    return per_axis(
        [int(n * r) for n, r in zip(size, ratios, strict=True)], len(size), "output size"
    )


def _samples(name: str, input: Tensor, dims: int, given: Tensor | None) -> Sequence[Tensor]:
    """For each spatial dimension, a sample for each plane."""
    shape = (len(input) if input.ndim == dims + 2 else 1, input.shape[-dims - 1], dims)
    samples = input.new_empty(shape).uniform_() if given is None else given
    if (
        samples.dtype is not input.dtype
        or samples.shape[1:] != shape[1:]
        or len(samples) < shape[0]
    ):
        raise RuntimeError(
            f"{name}: expected _random_samples of shape {list(shape)} in {input.dtype}, but got "
            f"{list(samples.shape)} in {samples.dtype}"
        )
    columns = samples[: shape[0]].reshape(-1, dims).unbind(1)
    return columns[::-1] if dims == 2 else columns  # for images, PyTorch has the width's first


def _fractional_max_pool(dims: int, with_indices: bool) -> Callable[..., Any]:
    name = f"fractional_max_pool{dims}d" + "_with_indices" * with_indices

    def pool(
        input: Tensor,
        kernel_size: Sizes,
        output_size: Sizes | None = None,
        output_ratio: float | Sequence[float] | None = None,
        return_indices: bool = False,
        _random_samples: Tensor | None = None,
    ) -> Any:
        size = check_spatial(name, input, dims)
        require_floating(input, name)
        output = _output_size(name, size, output_size, output_ratio)
        axes = tuple(zip(size, output, per_axis(kernel_size, dims, "kernel_size"), strict=True))
        if any(count + kernel - 1 > length for length, count, kernel in axes):
            raise RuntimeError(
                f"{name}: kernel_size {kernel_size} is too large for an input of size {size} and "
                f"an output of size {output}"
            )
        samples = _samples(name, input, dims, _random_samples)
        result = window_maxima(WindowArgmax(_windows, axes), input, *samples)
        return result if with_indices or return_indices else result[0]

    pool.__name__ = pool.__qualname__ = name
    pool.__doc__ = f"""Max-pools the last {dims} dimensions over windows at random, uneven steps.

    {indices_sentence(with_indices)}
    The other arguments are those of ``nn.FractionalMaxPool{dims}d``.
    """
    return public(pool)


fractional_max_pool2d = _fractional_max_pool(2, False)
fractional_max_pool3d = _fractional_max_pool(3, False)
fractional_max_pool2d_with_indices = _fractional_max_pool(2, True)
fractional_max_pool3d_with_indices = _fractional_max_pool(3, True)
