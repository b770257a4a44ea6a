"""Checks the targets of losses that take class indices."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Shape, Spec, dtypes, state
from ..._dispatch import Batch, Primitive, Tensor, bind, require_tensor
from ..._kernels.cuda.bounds import clamped


class ValidClasses(Primitive):
    """``valid_classes`` in the shape of the losses. Scores and weight are only checked."""

    ignore_index: int
    differentiable = widens = False

    def infer(self, x: Spec, target: Spec, weight: Spec | None) -> tuple[Spec, Spec]:
        shape = losses_shape("nll_loss", x, target, weight)
        return x.like(shape, dtypes.int64), x.like(shape, dtypes.bool_)

    def forward(self, x: Array, target: Array, weight: Array | None) -> tuple[Array, Array]:
        classes, kept = valid_classes(target, x.shape[x.ndim > 1], self.ignore_index)
        shape = target.shape if x.ndim > 1 else ()
        return classes.reshape(shape), kept.reshape(shape)

    def batch(self, batch: Batch) -> Any:
        scores = batch.whole(0) if batch.specs[0].ndim == 1 else batch.folded(0)
        return bind(self, scores, batch.whole(1).reshape(len(scores), *scores.shape[2:]), None)


def require_constant(name: str, weight: Tensor) -> None:
    """Raises unless the weight is a tensor whose gradient is not wanted."""
    require_tensor(weight, name, "weight")
    if weight.requires_grad and state.grad_enabled:
        raise RuntimeError(f"{name} is not differentiable with respect to argument 'weight'")


def check_class_weight(name: str, x: Spec, classes: int, weight: Spec | None) -> None:
    """The scores are floating point, and the weight, if any, has one value for each class."""
    if not x.dtype.is_floating_point:
        raise NotImplementedError(
            f"{name} is not implemented for {x.dtype}: it needs a floating point dtype"
        )
    if weight is not None and (weight.shape != (classes,) or weight.dtype is not x.dtype):
        raise RuntimeError(
            f"{name}: weight tensor should be defined for all {classes} classes, in "
            f"{x.dtype}, but got shape {list(weight.shape)} in {weight.dtype}"
        )


def losses_shape(name: str, x: Spec, target: Spec, weight: Spec | None) -> Shape:
    """Checks that ``target`` has an index for each place of ``(C,)`` or ``(N, C, *)``."""
    shape, given = x.shape, target.shape
    if not shape:
        raise ValueError(f"{name}: expected an input with 1 or more dimensions, but got a 0-d one")
    if len(shape) > 1 and given[:1] != shape[:1]:
        raise ValueError(
            f"Expected input batch_size ({shape[0]}) to match target batch_size "
            f"({given[0] if given else 0})."
        )
    if given not in (((), (1,)) if len(shape) == 1 else (shape[:1] + shape[2:],)):
        raise (ValueError if len(shape) == len(given) == 1 else RuntimeError)(
            f"{name}: an input of shape {list(shape)} needs a target with one class index for "
            f"each place, or one of the same shape, but got shape {list(given)}"
        )
    if target.dtype is not dtypes.int64 and target.dtype is not dtypes.uint8:
        raise RuntimeError(f"{name}: expected class indices of type Long, but found {target.dtype}")
    check_class_weight(name, x, shape[len(shape) > 1], weight)
    return given if len(shape) > 1 else ()


def valid_classes(target: Array, classes: int, ignore_index: int) -> tuple[Array, Array]:
    """The flat int64 indices, with 0 for ignored ones, and a mask of those that are kept."""
    target = target.ravel().astype(np.int64, copy=False)
    kept = target != ignore_index
    target = target * kept
    if type(target) is not np.ndarray and (safe := clamped(target, 0, classes)) is not None:
        return safe, kept
    # Seen as unsigned, a negative index is a huge one.
    if target.size and target.view(np.uint64).max() >= classes:
        wrong = target[(target < 0) | (target >= classes)][0].item()
        raise IndexError(f"Target {wrong} is out of bounds for {classes} classes.")
    return target, kept
