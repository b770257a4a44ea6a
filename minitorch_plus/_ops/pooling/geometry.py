"""Turns a pooling function's arguments into a checked window."""

from __future__ import annotations

from functools import lru_cache

from ..._core import Shape
from ..._dispatch import Tensor
from ..._kernels.reference.window import Window
from ..arguments import Sizes
from ..spatial import check_spatial, per_axis


def pooling_window(
    name: str,
    dims: int,
    input: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None,
    padding: Sizes,
    dilation: Sizes,
    ceil_mode: bool,
) -> Window:
    """The stride defaults to the kernel size. ``ceil_mode`` keeps a last, partial window."""
    kernel = per_axis(kernel_size, dims, "kernel_size")
    unset = stride is None or (isinstance(stride, tuple | list) and not stride)
    return _window(
        name,
        check_spatial(name, input, dims),
        kernel,
        kernel if unset or stride is None else per_axis(stride, dims, "stride"),
        per_axis(padding, dims, "padding", 0),
        per_axis(dilation, dims, "dilation"),
        bool(ceil_mode),
    )


@lru_cache(256)
def _window(
    name: str,
    size: Shape,
    kernel: Shape,
    stride: Shape,
    padding: Shape,
    dilation: Shape,
    ceil_mode: bool,
) -> Window:
    output = []
    for length, taps, step, pad, gap in zip(size, kernel, stride, padding, dilation, strict=True):
        if pad > taps // 2:
            raise RuntimeError(
                f"{name}: pad should be at most half of the kernel size, but got "
                f"padding={padding} and kernel_size={kernel}"
            )
        room = length + 2 * pad - gap * (taps - 1) - 1
        count = (room + (step - 1 if ceil_mode else 0)) // step + 1
        starts_in_padding = ceil_mode and (count - 1) * step >= length + pad
        output.append(count - starts_in_padding)
    if min(output) < 1:
        raise RuntimeError(
            f"{name}: given input size {size} and kernel_size={kernel}, the calculated output "
            f"size is {tuple(output)}. Output size is too small"
        )
    return Window(size, tuple(output), kernel, stride, padding, dilation)
