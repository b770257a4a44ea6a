"""Normalises each channel over the batch."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ..._core import Array, state
from ..._core.strides import is_dense_in, looks_channels_last
from ..._dispatch import Tensor, bind, bind_several, public
from ..._kernels.reference import normalization as kernels
from ..._kernels.steps import as_step, leave_alone
from ..arguments import as_float
from .frozen_batch_norm import FrozenBatchNorm, inverse_deviation
from .standardize import Standardize
from .track import Track


class BatchNorm(Standardize):
    """Uses the batch's own statistics. Its by-products are the mean and the variance."""

    def forward(self, x: Array, weight: Array | None, bias: Array | None, *running: Any) -> Any:
        leave_alone(*running)
        return kernels.batch_norm(x, weight, bias, self.eps)

    def gradients(
        self, grad: Array, x: Array, weight: Array | None, mean: Array, variance: Array, spare: bool
    ) -> Sequence[Array]:
        rstd = as_step(inverse_deviation, variance, self.eps)
        return kernels.batch_norm_backward(grad, x, weight, mean, rstd, False, spare)


@public
def batch_norm(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Gives each channel of ``(N, C, *)`` zero mean and unit variance, then scales and shifts it.

    In training it uses the batch's mean and biased variance, and moves the running statistics
    (if any) by ``momentum`` towards the mean and the unbiased variance. Otherwise it uses those.

    Args:
        input: ``(N, C, *)``, as is the result.
        running_mean, running_var: ``(C,)``, updated in place in training. They may be None then.
        weight: The scale, ``(C,)``.
        bias: The shift, ``(C,)``.
        training: Whether to use the batch's own statistics.
        momentum: The share of the new statistics in the running ones.
        eps: Added to the variance.

    Example:
        >>> F.batch_norm(torch.tensor([[1.0], [5.0]]), None, None, training=True).round().tolist()
        [[-1.0], [1.0]]
    """
    shape = input._spec.shape
    if training and len(shape) > 1 and shape[0] * math.prod(shape[2:]) == 1:
        raise ValueError(
            f"Expected more than 1 value per channel when training, got input size {input.shape}"
        )
    if eps < 0 or (training and eps == 0):
        raise ValueError(f"batch_norm: eps must be positive (or 0, outside training), not {eps}")
    return batch_norm_by_position(
        input, weight, bias, running_mean, running_var, training, momentum, eps
    )


@public
def batch_norm_by_position(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool = False,
) -> Tensor:
    """``nn.functional.batch_norm`` with the weight first. ``cudnn_enabled`` is only a hint."""
    shape = input._spec.shape
    if shape == (0,):
        return input.clone()
    check_untracked("batch_norm", running_mean, running_var)
    if not training:
        if running_mean is None and running_var is None:
            raise RuntimeError("running_mean and running_var must be defined in evaluation mode")
        frozen = FrozenBatchNorm(as_float(eps), _shows_channels_last(input))
        return bind_several(frozen, input, weight, bias, running_mean, running_var)[0]
    op = BatchNorm(as_float(eps), _shows_channels_last(input))
    output, mean, variance = bind_several(op, input, weight, bias, running_mean, running_var)
    count = shape[0] * math.prod(shape[2:])
    track(running_mean, running_var, mean, variance, count, momentum)
    return output


def _shows_channels_last(input: Tensor) -> bool:
    """Memory that is dense in either order keeps it, whatever its strides of size 1 suggest."""
    x = input._spec
    if x.c_contiguous or x.ndim not in (4, 5):
        return False
    return is_dense_in(x, (0, *range(2, x.ndim), 1)) or looks_channels_last(x)


def check_untracked(name: str, running_mean: Tensor | None, running_var: Tensor | None) -> None:
    """Running statistics can't require a gradient."""
    if getattr(running_mean, "_edge", None) or getattr(running_var, "_edge", None):
        if state.grad_enabled:
            raise RuntimeError(
                f"{name} is not differentiable with respect to its running statistics"
            )


def track(
    running_mean: Tensor | None,
    running_var: Tensor | None,
    mean: Tensor,
    variance: Tensor,
    count: int,
    momentum: float,
) -> None:
    """Moves the running statistics towards a mean and biased variance of ``count`` values."""
    if running_mean is not None and count:
        correction = count / (count - 1) if count > 1 else math.nan
        bind(Track(), running_mean, running_var, mean, variance, correction, as_float(momentum))
