"""Normalises each sample over its last dimensions: layer norm and RMS norm."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ..._core import Array, Shape, Spec, dtypes
from ..._dispatch import Batch, Tensor, bind, bind_several, decomposed, public, require_tensor
from ..._kernels.reference import normalization as kernels
from ..arguments import Sizes, as_float, int_tuple
from ..precision import widened
from .standardize import Standardize, check_specs


class LayerNorm(Standardize):
    shape: Shape
    centred: bool

    def statistics_view(self, shape: Shape) -> tuple[Shape, Shape]:
        return (math.prod(shape[: -len(self.shape)]), math.prod(self.shape)), (1,)

    def parameter_shape(self, shape: Shape) -> Shape:
        return self.shape

    weight_shape = parameter_shape

    def check(self, x: Spec, *parameters: Any) -> None:
        name = "layer_norm" if self.centred else "rms_norm"
        _check_trailing(name, x.shape, self.shape)
        check_specs(name, x, self.shape, **dict(zip(("weight", "bias"), parameters, strict=True)))

    def infer(self, x: Spec, *parameters: Any) -> tuple[Spec | None, ...]:
        y, mean, rstd = super().infer(x, *parameters)
        return y, mean if self.centred else None, rstd

    def forward(self, x: Array, weight: Array | None, bias: Array | None) -> tuple[Any, ...]:
        if len(self.shape) == 1:
            return kernels.layer_norm(x, weight, bias, self.eps, self.centred)
        rows = self._rows(x)
        y, mean, rstd = kernels.layer_norm(rows, _flat(weight), _flat(bias), self.eps, self.centred)
        return y.reshape(x.shape), mean, rstd

    def gradients(
        self, grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, spare: bool
    ) -> Sequence[Array]:
        if x.ndim == 2 and len(self.shape) == 1:
            return kernels.layer_norm_backward(grad, x, weight, mean, rstd)
        grad_x, *others = kernels.layer_norm_backward(
            self._rows(grad), self._rows(x), _flat(weight), mean, rstd
        )
        return grad_x.reshape(x.shape), *[other.reshape(self.shape) for other in others]

    def _rows(self, x: Array) -> Array:
        return x.reshape(self.statistics_view(x.shape)[0])

    def batch(self, batch: Batch) -> Any:
        return bind(self, *batch.operands) if batch.only(0) else decomposed

    def is_centred(self) -> bool:
        return self.centred


def _flat(parameter: Array | None) -> Array | None:
    return parameter if parameter is None or parameter.ndim == 1 else parameter.ravel()


def _check_trailing(name: str, shape: Shape, normalized: Shape) -> None:
    if not normalized or shape[-len(normalized) :] != normalized:
        raise RuntimeError(
            f"{name}: given normalized_shape={list(normalized)}, expected an input whose shape "
            f"ends in those (one or more) sizes, but got shape {list(shape)}"
        )


@public
def layer_norm(
    input: Tensor,
    normalized_shape: Sizes,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enable: bool = True,
) -> Tensor:
    r"""Gives each sample zero mean and unit variance over its last dimensions.

    .. math::

        y = \frac{x - \mathrm{E}[x]}{\sqrt{\mathrm{Var}[x] + \epsilon}} \, \gamma + \beta

    Args:
        input: ``(*, *normalized_shape)``, as is the result.
        normalized_shape: The sizes of those dimensions.
        weight: The scale :math:`\gamma`, of that shape.
        bias: The shift :math:`\beta`, of that shape.
        eps: Added to the variance, which is the biased one.
        cudnn_enable: A hint with no effect.

    Example:
        >>> F.layer_norm(torch.tensor([[1.0, 2.0, 6.0]]), (3,))
        tensor([[-0.9258, -0.4629,  1.3887]])
    """
    op = LayerNorm(as_float(eps), False, int_tuple((normalized_shape,), "normalized_shape"), True)
    return bind_several(op, input, weight, bias)[0]


@public
def rms_norm(
    input: Tensor, normalized_shape: Sizes, weight: Tensor | None = None, eps: float | None = None
) -> Tensor:
    """``x / sqrt(mean(x ** 2) + eps) * weight``, over the last dimensions.

    ``eps`` defaults to the machine epsilon of the dtype in which the sum is taken.
    """
    shape = int_tuple((normalized_shape,), "normalized_shape")
    kind = input._dtype
    if eps is None:
        eps = 2.0**-52 if kind.to_real() is dtypes.float64 else 2.0**-23
    if weight is not None:
        require_tensor(weight, "rms_norm", "weight")
    if kind.is_complex or (weight is not None and weight._dtype is not kind):
        _check_trailing("rms_norm", input._spec.shape, shape)
        x = widened(input)
        y = x / ((x * x).mean(tuple(range(-len(shape), 0)), True) + eps).sqrt()
        return (y if weight is None else y * weight.view(shape)).to(kind)
    return bind_several(LayerNorm(as_float(eps), False, shape, False), input, weight, None)[0]
