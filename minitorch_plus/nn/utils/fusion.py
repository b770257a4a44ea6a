"""Folds a batch norm into the layer before it, for inference."""

from __future__ import annotations

import copy
from typing import Any

from ..._tensor import Tensor
from ..modules.module import Module
from ..parameter import Parameter


def fuse_conv_bn_weights(
    conv_w: Tensor,
    conv_b: Tensor | None,
    bn_rm: Tensor,
    bn_rv: Tensor,
    bn_eps: float,
    bn_w: Tensor | None,
    bn_b: Tensor | None,
    transpose: bool = False,
) -> tuple[Parameter, Parameter]:
    """The weight and bias of one convolution that does the work of both."""
    scale = (bn_rv + bn_eps).rsqrt() * (1 if bn_w is None else bn_w)
    bias = ((0 if conv_b is None else conv_b) - bn_rm) * scale + (0 if bn_b is None else bn_b)
    window = (1,) * (conv_w.ndim - 2)
    if transpose:  # the weight is (groups * inputs, outputs of a group, *window)
        by_group = scale.reshape(-1, 1, conv_w.shape[1], *window)
        weight = (conv_w.unflatten(0, (len(by_group), -1)) * by_group).flatten(0, 1)
    else:
        weight = conv_w * scale.reshape(-1, 1, *window)
    like = conv_w if conv_b is None else conv_b
    return (
        Parameter(weight.to(conv_w.dtype), conv_w.requires_grad),
        Parameter(bias.to(like.dtype), conv_b is not None and conv_b.requires_grad),
    )


def fuse_linear_bn_weights(
    linear_w: Tensor,
    linear_b: Tensor | None,
    bn_rm: Tensor,
    bn_rv: Tensor,
    bn_eps: float,
    bn_w: Tensor | None,
    bn_b: Tensor | None,
) -> tuple[Parameter, Parameter]:
    """The weight and bias of one linear layer that does the work of both."""
    return fuse_conv_bn_weights(linear_w, linear_b, bn_rm, bn_rv, bn_eps, bn_w, bn_b)


def fuse_conv_bn_eval(conv: Module, bn: Module, transpose: bool = False) -> Any:
    """A copy of ``conv`` that equals ``bn(conv(x))``. Both must be in eval mode."""
    if conv.training or bn.training:
        raise AssertionError("Fusion only for eval: call eval() on both layers first")
    if bn.running_mean is None or bn.running_var is None:
        raise AssertionError("Fusion needs a batch norm that tracks running statistics")
    fused = copy.deepcopy(conv)
    norm = bn.running_mean, bn.running_var, bn.eps, bn.weight, bn.bias
    weight, bias = fuse_conv_bn_weights(fused.weight, fused.bias, *norm, transpose)
    fused.register_parameter("weight", weight)
    fused.register_parameter("bias", bias)
    return fused


def fuse_linear_bn_eval(linear: Module, bn: Module) -> Any:
    """A copy of ``linear`` that equals ``bn(linear(x))``. Both must be in eval mode."""
    if bn.num_features not in (1, linear.out_features):
        raise AssertionError(
            f"the batch norm has {bn.num_features} features, the layer {linear.out_features}"
        )
    return fuse_conv_bn_eval(linear, bn)
