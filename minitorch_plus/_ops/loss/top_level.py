"""Losses as the top level spells them: ``reduction`` is 0 (none), 1 (mean) or 2 (sum).

Shared parameters:
    reduction: 0 gives all the losses, 1 their mean, and 2 their sum.
"""

from __future__ import annotations

from ..._dispatch import Tensor, public
from . import binary_cross_entropy, embedding, likelihood
from .reduction import read_reduction


@public
def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    pos_weight: Tensor | None = None,
    reduction: int = 1,
) -> Tensor:
    """``nn.functional.binary_cross_entropy_with_logits`` with a numbered reduction."""
    return binary_cross_entropy.binary_cross_entropy_with_logits(
        input, target, weight, None, None, read_reduction(reduction), pos_weight
    )


@public
def cosine_embedding_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0.0, reduction: int = 1
) -> Tensor:
    """``nn.functional.cosine_embedding_loss`` with a numbered reduction."""
    return embedding.cosine_embedding_loss(
        input1, input2, target, margin, reduction=read_reduction(reduction)
    )


@public
def hinge_embedding_loss(
    input: Tensor, target: Tensor, margin: float = 1.0, reduction: int = 1
) -> Tensor:
    """``nn.functional.hinge_embedding_loss`` with a numbered reduction."""
    return embedding.hinge_embedding_loss(
        input, target, margin, reduction=read_reduction(reduction)
    )


@public
def kl_div(
    input: Tensor, target: Tensor, reduction: int = 1, *, log_target: bool = False
) -> Tensor:
    """``nn.functional.kl_div`` with a numbered reduction."""
    return likelihood.kl_div(input, target, None, None, read_reduction(reduction), log_target)


@public
def margin_ranking_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0.0, reduction: int = 1
) -> Tensor:
    """``nn.functional.margin_ranking_loss`` with a numbered reduction."""
    return embedding.margin_ranking_loss(
        input1, input2, target, margin, reduction=read_reduction(reduction)
    )


@public
def poisson_nll_loss(
    input: Tensor, target: Tensor, log_input: bool, full: bool, eps: float, reduction: int
) -> Tensor:
    """``nn.functional.poisson_nll_loss`` with a numbered reduction."""
    return likelihood.poisson_nll_loss(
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
    return embedding.triplet_margin_loss(
        anchor, positive, negative, margin, p, eps, swap, reduction=read_reduction(reduction)
    )
