"""Losses that pull like pairs together and push unlike ones apart."""

from __future__ import annotations

from collections.abc import Callable

from ..._dispatch import Tensor, public
from ..arguments import as_float
from ..distance.row_by_row import pairwise_distance
from .reduction import read_reduction, reduced


def _check_same_rank(name: str, *tensors: Tensor) -> None:
    if len({tensor.ndim for tensor in tensors}) > 1:
        raise RuntimeError(
            f"{name}: all the tensors should have the same number of dimensions, but their shapes "
            f"are {[list(tensor.shape) for tensor in tensors]}"
        )


@public
def margin_ranking_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: float = 0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """``max(0, margin - target * (input1 - input2))``, for targets of 1 and -1."""
    reduction = read_reduction(reduction, size_average, reduce)
    _check_same_rank("margin_ranking_loss", input1, input2, target)
    return reduced((as_float(margin) - target * (input1 - input2)).clamp(min=0), reduction)


@public
def hinge_embedding_loss(
    input: Tensor,
    target: Tensor,
    margin: float = 1.0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """``input`` where the target is 1, and ``max(0, margin - input)`` where it is -1."""
    reduction = read_reduction(reduction, size_average, reduce)
    shortfall = (as_float(margin) - input).clamp(min=0)
    return reduced(shortfall.where(target != 1, 0) + input.where(target != -1, 0), reduction)


@public
def cosine_embedding_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: float = 0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """``1 - cos`` where the target is 1, and ``max(0, cos - margin)`` where it is -1."""
    reduction = read_reduction(reduction, size_average, reduce)
    if target.ndim > 1 or not input1.ndim == input2.ndim == target.ndim + 1:
        raise RuntimeError(
            "cosine_embedding_loss: expected 2D inputs with a 1D target, or 1D ones with a 0D "
            f"target, but got {list(input1.shape)}, {list(input2.shape)} and {list(target.shape)}"
        )
    squares = [(x * x).sum(-1) + 1e-12 for x in (input1, input2)]
    cosine = (input1 * input2).sum(-1) / (squares[0] * squares[1]).sqrt()
    unlike = (cosine - margin).clamp(min=0).where(target == -1, 0)
    return reduced((1 - cosine).where(target == 1, 0) + unlike, reduction)


@public
def triplet_margin_with_distance_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    *,
    distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
) -> Tensor:
    """``max(0, d(anchor, positive) - d(anchor, negative) + margin)``; ``d`` is Euclid's by default.

    With ``swap``, the negative's distance is to the positive, where that is smaller.
    """
    reduction = read_reduction(reduction)
    if margin <= 0:
        raise ValueError(f"margin must be greater than 0, but got {margin}")
    _check_same_rank("a triplet loss", anchor, positive, negative)
    distance = pairwise_distance if distance_function is None else distance_function
    near, far = distance(anchor, positive), distance(anchor, negative)
    if swap:
        far = far.minimum(distance(positive, negative))
    return reduced((margin + near - far).clamp(min=0), reduction)


@public
def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """``triplet_margin_with_distance_loss`` with ``pairwise_distance(a, b, p, eps)``."""
    return triplet_margin_with_distance_loss(
        anchor,
        positive,
        negative,
        distance_function=lambda a, b: pairwise_distance(a, b, p, eps),
        margin=margin,
        swap=swap,
        reduction=read_reduction(reduction, size_average, reduce),
    )
