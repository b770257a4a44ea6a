"""Normalises each sample over its last dimensions: layer norm and RMS norm."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ..._core import Array, Shape, dtypes
from ..._dispatch import public
from ..._dispatch.adapter import apply
from ..._kernels.reference import normalization as kernels
from ..arguments import Sizes, int_tuple, require_tensor
from ..precision import widened
from .standardize import Standardize, check_parameters

if TYPE_CHECKING:
    from ..._tensor import Tensor


class LayerNorm(Standardize):
    def __init__(self, shape: Shape, eps: float, centred: bool) -> None:
        self.shape, self.eps, self.centred = shape, eps, centred

    def forward(self, x: Array, weight: Array | None, bias: Array | None) -> Array:
        rows = x
        if len(self.shape) > 1:
            rows, weight, bias = self._rows(x), _flat(weight), _flat(bias)
        y, mean, rstd = kernels.layer_norm(rows, weight, bias, self.eps, self.centred)
        self.keep(mean, rstd)
        return y if rows is x else y.reshape(x.shape)

    def statistics_view(self, shape: Shape) -> tuple[Shape, Shape]:
        return (math.prod(shape[: -len(self.shape)]), math.prod(self.shape)), (1,)

    def parameter_shape(self, shape: Shape) -> Shape:
        return self.shape

    def fused_backward(self, grad: Array) -> Any:
        x, weight = self._rows(self.input_array(0)), _flat(self.input_array(1))
        return self.wanted(kernels.layer_norm_backward(self._rows(grad), x, weight, *self.kept()))

    def _rows(self, x: Array) -> Array:
        return x.reshape(self.statistics_view(x.shape)[0])


def _flat(parameter: Array | None) -> Array:
    return parameter if parameter is None or parameter.ndim == 1 else parameter.ravel()


def _trailing_shape(name: str, input: Tensor, normalized_shape: Sizes) -> Shape:
    shape = int_tuple((normalized_shape,), "normalized_shape")
    if not shape or input._spec.shape[-len(shape) :] != shape:
        raise RuntimeError(
            f"{name}: given normalized_shape={list(shape)}, expected an input whose shape ends in "
            f"those (one or more) sizes, but got shape {list(input.shape)}"
        )
    return shape


@public
def layer_norm(
    input: Tensor,
    normalized_shape: Sizes,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enable: bool = True,
) -> Tensor:
    """``(x - mean) / sqrt(var + eps) * weight + bias``, over the last dimensions.

    ``normalized_shape`` holds their sizes. ``cudnn_enable`` is a hint with no effect.
    """
    shape = input._spec.shape[-1:]
    if type(normalized_shape) is not tuple or normalized_shape != shape or not shape:
        shape = _trailing_shape("layer_norm", input, normalized_shape)
    check_parameters("layer_norm", input, shape, weight=weight, bias=bias)
    return apply(LayerNorm(shape, float(eps), True), input, weight, bias)


@public
def rms_norm(
    input: Tensor, normalized_shape: Sizes, weight: Tensor | None = None, eps: float | None = None
) -> Tensor:
    """``x / sqrt(mean(x ** 2) + eps) * weight``, over the last dimensions.

    ``eps`` defaults to the machine epsilon of the dtype in which the sum is taken.
    """
    shape = _trailing_shape("rms_norm", input, normalized_shape)
    kind = input._dtype
    if eps is None:
        eps = 2.0**-52 if kind.to_real() is dtypes.float64 else 2.0**-23
    if weight is not None:
        require_tensor(weight, "rms_norm", "weight")
    if kind.is_complex or (weight is not None and weight._dtype is not kind):
        x = widened(input)
        y = x / ((x * x).mean(tuple(range(-len(shape), 0)), True) + eps).sqrt()
        return (y if weight is None else y * weight.view(shape)).to(kind)
    check_parameters("rms_norm", input, shape, weight=weight)
    return apply(LayerNorm(shape, float(eps), False), input, weight, None)
