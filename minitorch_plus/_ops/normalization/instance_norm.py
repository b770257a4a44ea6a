"""Normalises each channel of each sample."""

from __future__ import annotations

import math

from ..._dispatch import Tensor, bind_several, public
from ..arguments import as_float
from .batch_norm import batch_norm_by_position, check_untracked, track
from .group_norm import GroupNorm
from .standardize import check_channels, signature_of


@public
def instance_norm(
    input: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Normalises each channel of each sample of ``(N, C, *)`` over its spatial dimensions.

    The running statistics move towards the batch's average of the samples' own. Without
    ``use_input_stats`` they are used in place of those.
    """
    if use_input_stats and math.prod(input.shape[2:]) == 1:
        raise ValueError(
            f"Expected more than 1 spatial element when training, got input size {input.shape}"
        )
    return instance_norm_by_position(
        input, weight, bias, running_mean, running_var, use_input_stats, momentum, eps
    )


@public
def instance_norm_by_position(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    use_input_stats: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool = False,
) -> Tensor:
    """``nn.functional.instance_norm`` with the weight first. ``cudnn_enabled`` is only a hint."""
    if not use_input_stats:
        return batch_norm_by_position(
            input, weight, bias, running_mean, running_var, False, momentum, eps
        ).contiguous()
    check_channels("instance_norm", *signature_of(input, weight, bias, running_mean, running_var))
    check_untracked("instance_norm", running_mean, running_var)
    op = GroupNorm(as_float(eps), False, input.shape[1] or 1)
    output, mean, rstd = bind_several(op, input, weight, bias)
    if running_mean is not None and input.numel():
        variance, count = (rstd**-2 - eps).clamp_min(0).mean(0), math.prod(input.shape[2:])
        track(running_mean, running_var, mean.mean(0), variance, count, momentum)
    return output
