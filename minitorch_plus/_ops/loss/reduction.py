"""How the losses of single elements become the result."""

from __future__ import annotations

import warnings

from ..._core.promotion import common_dtype
from ..._core.strides import broadcast_shape
from ..._dispatch import Tensor
from ..precision import widened

_BY_NUMBER = ("none", "mean", "sum")


def read_reduction(
    reduction: str | int, size_average: bool | None = None, reduce: bool | None = None
) -> str:
    """The checked name of a reduction. The legacy flags, if either is given, overrule it."""
    if size_average is not None or reduce is not None:
        reduction = legacy_reduction(size_average, reduce)
    if reduction in _BY_NUMBER:
        return str(reduction)
    if type(reduction) is int and 0 <= reduction < len(_BY_NUMBER):
        return _BY_NUMBER[reduction]
    raise ValueError(f"{reduction!r} is not a valid value for reduction: use one of {_BY_NUMBER}")


def legacy_reduction(size_average: bool | None, reduce: bool | None) -> str:
    """The reduction that the two old flags stand for; both default to True."""
    name = "mean" if size_average is None or size_average else "sum"
    name = name if reduce is None or reduce else "none"
    warnings.warn(f"size_average and reduce are deprecated: use reduction={name!r}", stacklevel=4)
    return name


def reduced(losses: Tensor, reduction: str) -> Tensor:
    """The losses' mean, their sum, or themselves."""
    return losses if reduction == "none" else losses.mean() if reduction == "mean" else losses.sum()


def spread_gradient(grad: Tensor, count: int, reduction: str | int) -> Tensor:
    """The gradient of each of ``count`` losses, from that of their reduction."""
    return widened(grad) / count if read_reduction(reduction) == "mean" else grad


def paired(name: str, input: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
    """A prediction and its target in one shape and dtype. Broadcasting is usually a mistake."""
    if input._spec.shape != target._spec.shape:
        warnings.warn(
            f"Using a target size ({target.shape}) that is different to the input size "
            f"({input.shape}). {name} broadcasts them, which is rarely what was meant.",
            stacklevel=4,
        )
        shape = broadcast_shape(input.shape, target.shape)
        input, target = input.expand(shape), target.expand(shape)
    if input._dtype is not target._dtype:
        kind = common_dtype(input, target)
        input, target = input.to(kind), target.to(kind)
    return input, target


def weighted(losses: Tensor, weight: Tensor, reduction: str) -> Tensor:
    """Like ``reduced``, with a weight for each loss. The mean divides by the weights' sum."""
    if weight.shape != losses.shape:
        raise ValueError(
            f"Weights and input must have the same size, "
            f"not {list(weight.shape)} and {list(losses.shape)}"
        )
    losses = losses * weight
    return losses.sum() / weight.sum() if reduction == "mean" else reduced(losses, reduction)
