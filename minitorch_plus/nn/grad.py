"""The gradients of convolutions as functions, for a backward pass that is written by hand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import _exports
from .._dispatch import bind, public
from .._ops.arguments import Sizes
from .._ops.convolution.arguments import convolution_geometry
from .._ops.convolution.convolution_pass import INPUT, WEIGHT, Convolution
from .._ops.products.matmul import check_same_dtype
from .._tensor import Tensor

__all__ = [
    "conv1d_input",
    "conv1d_weight",
    "conv2d_input",
    "conv2d_weight",
    "conv3d_input",
    "conv3d_weight",
]


def _pass(
    computes: int, shapes: Sequence[Sequence[int]], other: Tensor, grad: Tensor, *settings: Any
) -> Tensor:
    """One pass of the convolution of an input and a weight of these ``shapes``."""
    check_same_dtype("convolution", other, grad)
    geometry = convolution_geometry(tuple(shapes[0]), tuple(shapes[1]), *settings)
    if grad.shape != geometry.output_shape:
        raise RuntimeError(
            f"Expected grad_output of shape {list(geometry.output_shape)}, got {list(grad.shape)}"
        )
    operands = (grad, other.conj()) if computes == INPUT else (other.conj(), grad)
    return bind(Convolution(geometry, computes), *operands, None)


def _of_input(
    input_size: Sequence[int],
    weight: Tensor,
    grad_output: Tensor,
    stride: Sizes = 1,
    padding: Sizes = 0,
    dilation: Sizes = 1,
    groups: int = 1,
) -> Tensor:
    """The gradient of a convolution's input, given that of its output."""
    settings = stride, padding, dilation, groups
    return _pass(INPUT, (input_size, weight.shape), weight, grad_output, *settings)


def _of_weight(
    input: Tensor,
    weight_size: Sequence[int],
    grad_output: Tensor,
    stride: Sizes = 1,
    padding: Sizes = 0,
    dilation: Sizes = 1,
    groups: int = 1,
) -> Tensor:
    """The gradient of a convolution's weight, given that of its output."""
    settings = stride, padding, dilation, groups
    return _pass(WEIGHT, (input.shape, weight_size), input, grad_output, *settings)


conv1d_input, conv1d_weight = public(_of_input, "conv1d_input"), public(_of_weight, "conv1d_weight")
conv2d_input, conv2d_weight = public(_of_input, "conv2d_input"), public(_of_weight, "conv2d_weight")
conv3d_input, conv3d_weight = public(_of_input, "conv3d_input"), public(_of_weight, "conv3d_weight")

_exports.publish(__name__)
