"""Checks the targets of losses that take class indices."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..._core import Array, dtypes, state
from ..._kernels.cuda.bounds import clamped
from ..arguments import require_tensor
from ..precision import require_floating

if TYPE_CHECKING:
    from ..._tensor import Tensor


def check_class_weight(name: str, input: Tensor, classes: int, weight: Tensor | None) -> None:
    """The weight, if any, is a constant with one value for each class."""
    require_floating(input, name)
    if weight is None:
        return
    require_tensor(weight, name, "weight")
    if weight._spec.shape != (classes,) or weight._dtype is not input._dtype:
        raise RuntimeError(
            f"{name}: weight tensor should be defined for all {classes} classes, in "
            f"{input._dtype}, but got shape {list(weight.shape)} in {weight._dtype}"
        )


def check_class_indices(name: str, input: Tensor, target: Tensor, weight: Tensor | None) -> None:
    """``target`` has an index for each place of ``(C,)``, ``(N, C)`` or ``(N, C, *)``."""
    shape, given = input._spec.shape, target._spec.shape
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
    if target._dtype is not dtypes.int64 and target._dtype is not dtypes.uint8:
        raise RuntimeError(
            f"{name}: expected class indices of type Long, but found {target._dtype}"
        )
    check_class_weight(name, input, shape[len(shape) > 1], weight)
    if weight is not None and weight.requires_grad and state.grad_enabled:
        raise RuntimeError(f"{name} is not differentiable with respect to argument 'weight'")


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
