"""Puts the maxima of a max pool back where they were."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from ..._core import Shape, dtypes
from ..._core.memory_format import channels_last
from ..._dispatch import Tensor, public
from ..arguments import Sizes, int_tuple
from ..spatial import check_spatial, is_channels_last, per_axis


def _output_size(
    size: Shape,
    kernel_size: Sizes,
    stride: Sizes | None,
    padding: Sizes,
    given: Sequence[int] | None,
) -> Shape:
    dims = len(size)
    kernel = per_axis(kernel_size, dims, "kernel_size")
    steps = kernel if stride is None else per_axis(stride, dims, "stride")
    axes = zip(size, kernel, steps, per_axis(padding, dims, "padding", 0), strict=True)
    output = tuple((n - 1) * step + taps - 2 * pad for n, taps, step, pad in axes)
    if given is not None:
        if len(given) not in (dims, dims + 2):
            raise ValueError(f"output_size should have {dims} or {dims + 2} elements, not {given}")
        default, output = output, int_tuple((given,), "output_size")[-dims:]
        if any(abs(a - b) >= step for a, b, step in zip(output, default, steps, strict=True)):
            raise ValueError(
                f"invalid output_size {output}: not within a stride {steps} of {default}"
            )
    if min(output) < 0:
        raise ValueError(f"unpooling an input of size {size} gives the negative size {output}")
    return output


def _max_unpool(dims: int) -> Callable[..., Tensor]:
    name = f"max_unpool{dims}d"

    def unpool(
        input: Tensor,
        indices: Tensor,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        output_size: Sequence[int] | None = None,
    ) -> Tensor:
        output = _output_size(
            check_spatial(name, input, dims), kernel_size, stride, padding, output_size
        )
        if indices.dtype is not dtypes.int64 or indices.shape != input.shape:
            raise RuntimeError(
                f"{name}: expected int64 indices of shape {list(input.shape)}, but got "
                f"{indices.dtype} of shape {list(indices.shape)}"
            )
        leading = input.shape[:-dims]
        planes = input.new_zeros((*leading, math.prod(output)))
        planes = planes.scatter(-1, indices.flatten(-dims), input.flatten(-dims))
        result = planes.view(*leading, *output)
        if dims == 2 and input.ndim == 4 and is_channels_last(input):
            return result.contiguous(memory_format=channels_last)
        return result

    unpool.__name__ = unpool.__qualname__ = name
    unpool.__doc__ = f"""Puts the values of ``max_pool{dims}d`` back at their indices, among zeros.

    ``output_size`` chooses among the input sizes that pool to the same size.
    """
    return public(unpool)


max_unpool1d, max_unpool2d, max_unpool3d = _max_unpool(1), _max_unpool(2), _max_unpool(3)
