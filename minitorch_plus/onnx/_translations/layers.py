"""Products, convolutions, norms and attention."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Spec
from ..._core.dtypes import bool_
from ..._dispatch import Tensor
from ..._ops.activation.glu import Glu
from ..._ops.attention.attention import Attention
from ..._ops.attention.operands import repeat_heads
from ..._ops.convolution.convolution_pass import INPUT, OUTPUT, Convolution
from ..._ops.creation.ranges import arange
from ..._ops.normalization.frozen_batch_norm import FrozenBatchNorm
from ..._ops.normalization.group_norm import GroupNorm
from ..._ops.normalization.layer_norm import LayerNorm
from ..._ops.normalization.track import Track
from ..._ops.products.linear import Linear
from ..._ops.products.matmul import Matmul
from .._graph.value import Value
from .._sizes.symbol import Symbol
from .operator import operator
from .tables import decomposes, translates


@translates(Linear)
def _linear(op: Linear, y: Spec, x: Value, weight: Value, bias: Value | None) -> Any:
    if x.ndim == 2 and x.kind.is_floating_point:
        return x.op("Gemm", weight, *[] if bias is None else [bias], transB=1)
    product = x.op("MatMul", weight.permute([1, 0]))
    return product if bias is None else product + bias


@translates(Matmul)
def _matmul(op: Matmul, y: Spec, a: Value, b: Value) -> Value:
    a = a.moved(-1, -2, a.ndim) if op.transposes_a else a
    return a.op("MatMul", b.moved(-1, -2, b.ndim) if op.transposes_b else b)


@translates(Convolution)
def _convolution(op: Convolution, y: Spec, x: Value, weight: Value, bias: Value | None) -> Value:
    g, operands = op.geometry, [weight] if bias is None else [weight, bias]
    settings: Any = {"strides": g.stride, "dilations": g.dilation, "group": g.groups}
    if not any(isinstance(size, Symbol) for size in g.kernel):
        settings["kernel_shape"] = g.kernel
    axes = zip(g.size, g.kernel, g.padding, g.dilation, strict=True)
    rooms = [size + 2 * pad - gap * (taps - 1) - 1 for size, taps, pad, gap in axes]
    # What the usual formula leaves out: the odd padding of "same", or `output_padding`.
    extras = [
        room - step * (n - 1) for room, step, n in zip(rooms, g.stride, g.output, strict=True)
    ]
    if op.computes == OUTPUT:
        pairs = zip(g.padding, extras, g.stride, strict=True)
        afters = [pad - extra if step == 1 else pad for pad, extra, step in pairs]
        return x.op("Conv", *operands, pads=[*g.padding, *afters], **settings)
    if op.computes == INPUT:
        return x.op(
            "ConvTranspose", *operands, pads=g.padding * 2, output_padding=extras, **settings
        )
    raise NotImplementedError


@translates(FrozenBatchNorm)
def _frozen_batch_norm(op: FrozenBatchNorm, y: Spec, x: Value, *parameters: Any) -> Value:
    weight, bias, mean, variance = parameters
    weight = x.graph.scalar(1, x.kind).expand(mean.shape) if weight is None else weight
    bias = x.graph.scalar(0, x.kind).expand(mean.shape) if bias is None else bias
    alike = [part.to(x.kind) for part in (weight, bias, mean, variance)]
    return x.op("BatchNormalization", *alike, epsilon=op.eps)


@translates(Track)
def _track(op: Track, y: Spec, running_mean: Value, *others: Any) -> Value:
    """A graph keeps nothing from one run to the next."""
    return running_mean


@translates(LayerNorm)
def _layer_norm(op: LayerNorm, y: Spec, x: Value, weight: Any, bias: Any) -> Any:
    first = x.ndim - len(op.shape)
    if op.centred and x.graph.opset >= 17:
        weight = x.graph.scalar(1, x.kind).expand(op.shape) if weight is None else weight
        operands = [part.to(x.kind) for part in (weight, bias) if part is not None]
        return x.op("LayerNormalization", *operands, axis=first, epsilon=op.eps)
    wide, axes = x.to(x.kind._wide), list(range(first, x.ndim))
    centred = wide - wide.op("ReduceMean", axes=axes) if op.centred else wide
    unit = (centred / np.sqrt((centred**2).op("ReduceMean", axes=axes) + op.eps)).to(x.kind)
    scaled = unit if weight is None else unit * weight
    return scaled if bias is None else scaled + bias


decomposes(Glu)(Glu.decompose)


@decomposes(GroupNorm)
def _group_norm(op: GroupNorm, x: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
    groups = x.reshape(op.statistics_view(x.shape)[0])
    plain = x.new_ones(op.groups), x.new_zeros(op.groups)
    (unit,) = operator("InstanceNormalization", [groups, *plain], [groups.shape], epsilon=op.eps)
    shape = op.parameter_shape(x.shape)
    scaled = unit.view(x.shape) if weight is None else unit.view(x.shape) * weight.view(shape)
    return scaled if bias is None else scaled + bias.view(shape)


@decomposes(Attention)
def _attention(op: Attention, q: Tensor, k: Tensor, v: Tensor, mask: Any, keep: Any) -> Tensor:
    k, v = (repeat_heads(x, q.shape[1]) for x in (k, v))
    scores = (q * op.scale) @ k.mT
    if op.causal:
        rows, columns = (arange(size, device=q.device) for size in scores.shape[2:])
        scores = scores.where(columns <= rows[:, None], -math.inf)
    if mask is not None:
        scores = scores.where(mask, -math.inf) if mask.dtype is bool_ else scores + mask.to(q.dtype)
    weights = scores.softmax(-1)
    if mask is not None:  # a query that may see nothing gets zeros
        weights = weights.masked_fill(scores.amax(-1, True) == -math.inf, 0)
    return (weights if keep is None else weights * keep * op.boost) @ v
