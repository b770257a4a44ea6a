"""Normalises groups of channels within each sample."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ..._core import Array, Shape, Spec
from ..._dispatch import Batch, Tensor, bind, bind_several, decomposed, public
from ..._kernels.reference import normalization as kernels
from ..arguments import as_float, as_int
from ..spatial import is_channels_last
from .standardize import Standardize, check_specs


class GroupNorm(Standardize):
    """Its by-products are the mean and ``1 / std``, each of shape ``(N, groups)``."""

    groups: int

    def statistics_view(self, shape: Shape) -> tuple[Shape, Shape]:
        return (shape[0], self.groups, math.prod(shape[1:]) // self.groups), (2,)

    def check(self, x: Spec, *parameters: Any) -> None:
        check_specs("group_norm", x, x.shape[1:2], weight=parameters[0], bias=parameters[1])

    def forward(self, x: Array, weight: Array | None, bias: Array | None) -> tuple[Array, ...]:
        return kernels.group_norm(x, weight, bias, self.groups, self.eps)

    def gradients(
        self, grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, spare: bool
    ) -> Sequence[Array]:
        return kernels.group_norm_backward(grad, x, weight, mean, rstd, spare)

    def batch(self, batch: Batch) -> Any:
        return bind(self, batch.folded(), *batch.operands[1:]) if batch.only(0) else decomposed


@public
def group_norm(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enabled: bool = True,
) -> Tensor:
    """Normalises each of ``num_groups`` runs of channels of ``(N, C, *)``, sample by sample.

    The formula and the other arguments are those of ``nn.GroupNorm``.

    Args:
        input: ``(N, C, *)``, as is the result.
        weight: The scale, ``(C,)``.
        bias: The shift, ``(C,)``.
        cudnn_enabled: A hint with no effect.

    Example:
        >>> F.group_norm(torch.tensor([[1.0, 2.0, 6.0, 0.0, 10.0, 50.0]]), 2)
        tensor([[-0.9258, -0.4629,  1.3887, -0.9258, -0.4629,  1.3887]])
    """
    shape, groups = input._spec.shape, as_int(num_groups, "num_groups")
    if len(shape) < 2 or groups < 1 or shape[1] % groups:
        raise RuntimeError(
            "group_norm: expected an input of shape (N, C, *) with C divisible by num_groups, "
            f"but got shape {list(shape)} and num_groups={groups}"
        )
    if shape[0] * math.prod(shape[1:]) == groups:
        raise ValueError(f"Expected more than 1 value per group, got input size {list(shape)}")
    return bind_several(
        GroupNorm(as_float(eps), is_channels_last(input), groups), input, weight, bias
    )[0]
