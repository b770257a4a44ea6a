"""A linear layer in 8-bit integers, and the form in which it takes its weight."""

from __future__ import annotations

import warnings

from ..._core import Array, Spec
from ..._core.dtypes import float32, int32, qint8
from ..._dispatch import Gradients, OpNode, Primitive, Tensor
from ..._dispatch.memory import lend
from ..._kernels.reference import integer_linear as kernels
from ..._kernels.reference.integer_linear import PANEL, QUAD
from .qscheme import per_tensor_affine
from .quantized_storage import levels_of, wrap_quantized
from .quantizer import Quantizer


class IntegerLinear(Primitive):
    """Its operands are the input, the three tensors of ``pack``, and a float32 bias or None."""

    inputs: int
    launches_once = True

    def infer(self, x: Spec, panels: Spec, offsets: Spec, scales: Spec, bias: Spec | None) -> Spec:
        if x.dtype._wide is not float32:
            raise RuntimeError(f"a quantised linear layer expected float32, but found {x.dtype}")
        if x.shape[-1:] != (self.inputs,):
            raise RuntimeError(
                f"a quantised linear layer expects {self.inputs} features, but the input has "
                f"shape {list(x.shape)}"
            )
        return x.like((*x.shape[:-1], *scales.shape))

    def forward(
        self, x: Array, panels: Array, offsets: Array, scales: Array, bias: Array | None
    ) -> Array:
        return kernels.integer_linear(x, panels, offsets, scales, bias)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        warnings.warn("no gradient passes through a quantised linear layer", stacklevel=2)
        return (None,)


def pack(weight: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The panels, offsets and scales that the kernel takes, from a matrix of ``qint8``."""
    (outputs, inputs), levels = weight.shape, levels_of(weight)
    panels, quads = -(-outputs // PANEL), -(-inputs // QUAD)
    padded = levels.new_zeros(panels * PANEL, quads * QUAD)
    padded[:outputs, :inputs] = levels
    offsets = levels.new_empty(2, outputs, dtype=int32)
    scales = levels.new_empty(outputs, dtype=float32)
    if weight.qscheme() is per_tensor_affine:
        scales[:], offsets[0] = weight.q_scale(), weight.q_zero_point()
    else:
        scales[:], offsets[0] = weight.q_per_channel_scales(), weight.q_per_channel_zero_points()
    offsets[1] = levels.sum(1, dtype=int32)
    return padded.view(panels, PANEL, quads, QUAD).transpose(1, 2).contiguous(), offsets, scales


def unpack(panels: Tensor, outputs: int, inputs: int, quantizer: Quantizer) -> Tensor:
    """The matrix of ``qint8`` that these panels were made from, in new memory."""
    levels = panels.new_empty(outputs, inputs)
    levels.copy_(panels.transpose(1, 2).flatten(2).flatten(0, 1)[:outputs, :inputs])
    return wrap_quantized(lend(levels), panels.device, qint8, quantizer)
