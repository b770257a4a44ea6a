"""The losses that have no ``decompose``."""

from __future__ import annotations

from typing import Any

from ..._dispatch import Tensor
from ..._ops.loss.binary_cross_entropy import BinaryCrossEntropy
from ..._ops.loss.class_targets import ValidClasses
from ..._ops.loss.reduction import reduced
from ..._ops.loss.smooth_l1_loss import HuberLoss
from .tables import decomposes


@decomposes(ValidClasses)
def _valid_classes(op: ValidClasses, x: Tensor, target: Tensor, weight: Any) -> Any:
    target = target.long() if x.ndim > 1 else target.long().reshape(())
    return target * (kept := target != op.ignore_index), kept


@decomposes(BinaryCrossEntropy)
def _binary_cross_entropy(op: BinaryCrossEntropy, x: Tensor, target: Tensor) -> Tensor:
    return (target - 1) * (-x).log1p().clamp(min=-100) - target * x.log().clamp(min=-100)


@decomposes(HuberLoss)
def _huber_loss(op: HuberLoss, x: Tensor, target: Tensor) -> Tensor:
    distance = (x - target).abs()
    slope = distance.clamp(max=op.delta)
    return reduced(slope * (distance - slope / 2) * op._slope(), op.reduction)
