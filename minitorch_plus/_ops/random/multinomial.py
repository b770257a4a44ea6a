"""Picks indices by weight."""

from __future__ import annotations

from ..._core import Array
from ..._core.dtypes import float32, float64, int64
from ..._dispatch import Tensor, public
from ..arguments import as_int
from ..creation.filled import empty_like
from ..forms import deliver
from ..sorting.search import searchsorted
from ..value_check import check_values
from .generator import Generator


@public
def multinomial(
    input: Tensor,
    num_samples: int,
    replacement: bool = False,
    *,
    generator: Generator | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """Draws indices from each row of weights, which need not sum to 1.

    Args:
        input: Weights that are not negative, ``(classes,)`` or ``(rows, classes)``.
        num_samples: How many to draw. The result is ``(num_samples,)`` or ``(rows, num_samples)``,
            in int64.
        replacement: Whether a row may give an index more than once.

    Example:
        >>> torch.multinomial(torch.tensor([0.0, 3.0]), 3, replacement=True).tolist()
        [1, 1, 1]
    """
    count = as_int(num_samples, "num_samples")
    if input.ndim not in (1, 2) or not input.is_floating_point():
        raise RuntimeError(
            "multinomial expects floating-point weights in 1 or 2 dimensions, but got "
            f"{input.dtype} of shape {list(input.shape)}"
        )
    if out is not None and out.dtype is not int64:
        raise RuntimeError(f"multinomial expects a Long tensor for out, not {out.dtype}")
    if count <= 0 or (count > input.shape[-1] and not replacement):
        raise RuntimeError(f"cannot sample {count} of {input.shape[-1]} with {replacement=}")
    weights = input.detach()
    check_values(_check_weights, weights)
    if count == 1 or not replacement:  # a race, in which each weight is a runner's speed
        pace = weights / empty_like(weights).exponential_(generator=generator)
        return deliver(pace.argmax(-1, True) if count == 1 else pace.topk(count)[1], out)
    totals = weights.cumsum(-1, dtype=float32 if input._dtype._narrow else None)
    marks = weights.new_empty((*input.shape[:-1], count), dtype=float64)
    marks.uniform_(generator=generator)
    return deliver(searchsorted((totals / totals[..., -1:]).double(), marks), out)


def _check_weights(weights: Array) -> None:
    if 0 in weights.shape[:-1]:
        return
    if not weights.size or not (weights.max(-1) != 0).all():
        raise RuntimeError(
            "invalid multinomial distribution (sum of probabilities <= 0) in weights of shape "
            f"{list(weights.shape)}"
        )
    lowest, highest = weights.min().item(), weights.max().item()
    if not (lowest >= 0 and highest < float("inf")):
        raise RuntimeError(
            "probability tensor contains either `inf`, `nan` or element < 0: "
            f"it spans [{lowest}, {highest}]"
        )
