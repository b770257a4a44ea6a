"""Hinges between the scores of right and wrong classes."""

from __future__ import annotations

from ..._core import Array, dtypes
from ..._dispatch import Tensor, public
from ..precision import require_floating
from ..value_check import check_values
from .class_targets import check_class_weight
from .reduction import read_reduction, reduced


def _score_rows(name: str, input: Tensor, target: Tensor) -> Tensor:
    """The scores as ``(N, C)``."""
    require_floating(input, name)
    if input.ndim > 2 or input.shape[-1:] == (0,):
        raise RuntimeError(
            f"{name}: expected a vector or a matrix with some classes, but got {list(input.shape)}"
        )
    if target.dtype is not dtypes.int64:
        raise RuntimeError(f"{name}: expected a target of type Long, but found {target.dtype}")
    return input if input.ndim == 2 else input.reshape(1, -1)


def _check_range(name: str, target: Array, lowest: int, classes: int) -> None:
    wrong = target[(target < lowest) | (target >= classes)]
    if len(wrong):
        raise RuntimeError(f"{name}: target {int(wrong[0])} is out of range for {classes} classes")


@public
def multi_margin_loss(
    input: Tensor,
    target: Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """The sum of ``max(0, margin - x[y] + x[i]) ** p / C`` over the wrong classes ``i``."""
    name, reduction = "multi_margin_loss", read_reduction(reduction, size_average, reduce)
    if p not in (1, 2):
        raise ValueError(f"only p == 1 and p == 2 are supported, not {p}")
    if weight is not None and weight.ndim != 1:
        raise ValueError(f"weight must be one-dimensional, but has shape {list(weight.shape)}")
    rows = _score_rows(name, input, target)
    check_class_weight(name, input._spec, rows.shape[1], None if weight is None else weight._spec)
    if target.ndim > 1 or target.numel() != len(rows):
        raise RuntimeError(
            f"{name}: a target of {list(target.shape)} does not fit scores of {list(input.shape)}"
        )
    check_values(_check_range, name, target, 0, rows.shape[1])
    right = target.reshape(-1, 1)
    hinges = (margin - rows.gather(1, right) + rows).relu().scatter(1, right, 0)
    losses = (hinges if p == 1 else hinges * hinges).mean(1).view(target.shape)
    return reduced(losses if weight is None else losses * weight[target], reduction)


@public
def multilabel_margin_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """The sum of ``max(0, 1 - x[j] + x[i]) / C`` over the right classes ``j`` and wrong ones ``i``.

    A row of ``target`` lists the right classes, and ends at its first -1.
    """
    name, reduction = "multilabel_margin_loss", read_reduction(reduction, size_average, reduce)
    rows = _score_rows(name, input, target)
    if (target.shape or (1,)) != (input.shape or (1,)):
        raise RuntimeError(
            f"{name}: a target of {list(target.shape)} does not fit scores of {list(input.shape)}"
        )
    check_values(_check_range, name, target, -1, rows.shape[1])
    labels = target.reshape(rows.shape)
    listed = (labels < 0).cumsum(1) == 0
    longest = rows.shape[1] if target.is_meta else int(listed.any(0).sum())
    labels, listed = labels[:, :longest].clamp(min=0), listed[:, :longest]
    wrong = labels.new_zeros(rows.shape).scatter_add(1, labels, listed.long()) == 0
    hinges = (1 - rows.gather(1, labels)[:, :, None] + rows[:, None]).relu()
    losses = hinges.where(listed[:, :, None] & wrong[:, None], 0).sum((1, 2)) / rows.shape[1]
    return reduced(losses.view(input.shape[:-1]), reduction)
