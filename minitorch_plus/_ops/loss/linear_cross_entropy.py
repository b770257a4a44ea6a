"""A classifier's last layer and its loss together."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ..._core import dtypes
from ..._core.promotion import promote_types
from ..._dispatch import Tensor, public
from ..products.linear import linear
from ..shaping.cat import cat
from .cross_entropy import cross_entropy
from .recomputed import recomputed
from .reduction import read_reduction, reduced

if TYPE_CHECKING:
    from ...nn.modules.linear_cross_entropy_options import LinearCrossEntropyOptions


def _check_shapes(input: Tensor, linear_weight: Tensor, linear_bias: Tensor | None) -> None:
    shape = linear_weight.shape
    fits = input.ndim in (1, 2) and len(shape) >= 2 and shape[-1] == input.shape[-1]
    if not fits or (input.ndim == 1 and len(shape) > 2):
        raise RuntimeError(
            "linear_cross_entropy: expected an (N, F) input with a (C, *, F) weight, or (F,) with "
            f"(C, F), but got {list(input.shape)} and {list(shape)}"
        )
    if linear_bias is not None and linear_bias.shape != shape[:-1]:
        raise RuntimeError(
            f"linear_cross_entropy: expected a linear_bias of shape {list(shape[:-1])}, "
            f"not {list(linear_bias.shape)}"
        )


def _loss(
    x: Tensor,
    y: Tensor,
    matrix: Tensor,
    bias: Tensor | None,
    weight: Tensor | None,
    ignored: int,
    smoothing: float,
    reduction: str = "none",
) -> Tensor:
    logits = linear(x, matrix.flatten(0, -2), None if bias is None else bias.flatten())
    logits = logits.unflatten(-1, matrix.shape[:-1])
    return cross_entropy(logits, y, weight, None, ignored, None, reduction, smoothing)


@public
def linear_cross_entropy(
    input: Tensor,
    linear_weight: Tensor,
    target: Tensor,
    *,
    linear_bias: Tensor | None = None,
    weight: Tensor | None = None,
    reduction: str = "mean",
    ignore_index: int | None = None,
    label_smoothing: float = 0.0,
    options: LinearCrossEntropyOptions | None = None,
) -> Tensor:
    """``cross_entropy(linear(input, linear_weight, linear_bias), target)``.

    A weight of shape ``(C, *, in_features)`` gives logits of shape ``(N, C, *)``. With ``options``,
    only a chunk of the logits exists at any time, in the backward pass too.
    """
    reduction = read_reduction(reduction)
    _check_shapes(input, linear_weight, linear_bias)
    if ignore_index is not None and target.is_floating_point():
        raise RuntimeError(
            f"ignore_index ({ignore_index}) can't be used with a target of probabilities"
        )
    ignored = -100 if ignore_index is None else ignore_index
    settings = ignored, label_smoothing
    if options is None or input.ndim == 1 or target.shape[:1] != input.shape[:1]:
        return _loss(input, target, linear_weight, linear_bias, weight, *settings, reduction)
    kind = promote_types(input.dtype, options.acc_dtype or dtypes.float32)
    shared = [t if t is None else t.to(kind) for t in (linear_weight, linear_bias, weight)]
    size = options._chunk_size(len(input), input.shape[1], math.prod(linear_weight.shape[:-1]))
    chunks = zip(input.to(kind).split(size), target.split(size), strict=True)
    losses = cat([recomputed(_loss, *chunk, *shared, *settings) for chunk in chunks])
    if reduction != "mean" or target.is_floating_point():
        return reduced(losses, reduction).to(input.dtype)
    kept = target != ignored
    shares = kept if weight is None else weight[target.long() * kept].to(kind).where(kept, 0)
    return (losses.sum() / shares.sum()).to(input.dtype)
