"""The ``LinearCrossEntropyLoss`` layer."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...._core.device import DeviceLike
from ...._core.dtype import dtype as DType
from ...._tensor import Tensor
from ... import functional as F
from ..linear import Linear
from ..linear_cross_entropy_options import LinearCrossEntropyOptions
from .weighted_loss import _WeightedLoss


class LinearCrossEntropyLoss(_WeightedLoss):
    """A ``Linear`` layer and ``CrossEntropyLoss`` in one, on the logits :math:`x W^T + b`.

    The input is ``(N, in_features)`` or ``(in_features,)``. The logits, which the target must suit,
    are ``(N, num_classes, *out_features)``. The other arguments are those of ``CrossEntropyLoss``.

    Args:
        in_features: The size of the input's last dimension.
        num_classes: The number of classes.
        out_features: The shape of the further dimensions, if each sample has many targets.
        bias: Whether the linear layer has one.
        ignore_index: A target that adds nothing to the loss or the gradient; None stands for -100.
        options: Work through the batch in chunks, so that all the logits never exist at once.

    Example:
        >>> nn.LinearCrossEntropyLoss(3, 2)(torch.zeros(1, 3), torch.tensor([0])).detach()
        tensor(0.6931)
    """

    def __init__(
        self,
        in_features: int,
        num_classes: int,
        *,
        out_features: Sequence[int] = (),
        bias: bool = False,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
        reduction: str = "mean",
        weight: Tensor | None = None,
        ignore_index: int | None = None,
        label_smoothing: float = 0.0,
        options: LinearCrossEntropyOptions | None = None,
    ) -> None:
        super().__init__(weight, reduction=reduction)
        if weight is not None and weight.shape != (num_classes,):
            raise RuntimeError(
                f"expected a weight of shape [{num_classes}], not {list(weight.shape)}"
            )
        if not 0 <= label_smoothing <= 1:
            raise RuntimeError(f"label_smoothing must be between 0 and 1, not {label_smoothing}")
        self.num_classes = num_classes
        self.out_features = out_features
        self.ignore_index = ignore_index
        self.label_smoothing = label_smoothing
        self.options = options
        self.linear = Linear(
            in_features, num_classes * math.prod(out_features), bias, device, dtype
        )

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        shape, bias = (self.num_classes, *self.out_features), self.linear.bias
        return F.linear_cross_entropy(
            input,
            self.linear.weight.view(*shape, self.linear.in_features),
            target,
            linear_bias=None if bias is None else bias.view(shape),
            weight=self.weight,
            reduction=self.reduction,
            ignore_index=self.ignore_index,
            label_smoothing=self.label_smoothing,
            options=self.options,
        )

    def extra_repr(self) -> str:
        return (
            f"in_features={self.linear.in_features}, num_classes={self.num_classes}, "
            f"out_features={self.out_features}, bias={self.linear.bias is not None}, "
            f"reduction={self.reduction}, ignore_index={self.ignore_index}, "
            f"label_smoothing={self.label_smoothing}, options={self.options}"
        )
