"""Losses as the top level spells them: ``reduction`` is 0 (none), 1 (mean) or 2 (sum)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._dispatch import public
from . import nn_functions as named
from .reduction import read_reduction

if TYPE_CHECKING:
    from ..._tensor import Tensor


@public
def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    pos_weight: Tensor | None = None,
    reduction: int = 1,
) -> Tensor:
    """``nn.functional.binary_cross_entropy_with_logits`` with a numbered reduction."""
    return named.binary_cross_entropy_with_logits(
        input, target, weight, None, None, read_reduction(reduction), pos_weight
    )


@public
def cosine_embedding_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0.0, reduction: int = 1
) -> Tensor:
    """``nn.functional.cosine_embedding_loss`` with a numbered reduction."""
    return named.cosine_embedding_loss(
        input1, input2, target, margin, reduction=read_reduction(reduction)
    )


@public
def hinge_embedding_loss(
    input: Tensor, target: Tensor, margin: float = 1.0, reduction: int = 1
) -> Tensor:
    """``nn.functional.hinge_embedding_loss`` with a numbered reduction."""
    return named.hinge_embedding_loss(input, target, margin, reduction=read_reduction(reduction))


@public
def kl_div(
    input: Tensor, target: Tensor, reduction: int = 1, *, log_target: bool = False
) -> Tensor:
    """``nn.functional.kl_div`` with a numbered reduction."""
    return named.kl_div(input, target, None, None, read_reduction(reduction), log_target)


@public
def margin_ranking_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0.0, reduction: int = 1
) -> Tensor:
    """``nn.functional.margin_ranking_loss`` with a numbered reduction."""
    return named.margin_ranking_loss(
        input1, input2, target, margin, reduction=read_reduction(reduction)
    )


@public
def poisson_nll_loss(
    input: Tensor, target: Tensor, log_input: bool, full: bool, eps: float, reduction: int
) -> Tensor:
    """``nn.functional.poisson_nll_loss`` with a numbered reduction."""
    return named.poisson_nll_loss(
        input, target, log_input, full, eps=eps, reduction=read_reduction(reduction)
    )


@public
def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    reduction: int = 1,
) -> Tensor:
    """``nn.functional.triplet_margin_loss`` with a numbered reduction."""
    return named.triplet_margin_loss(
        anchor, positive, negative, margin, p, eps, swap, reduction=read_reduction(reduction)
    )
