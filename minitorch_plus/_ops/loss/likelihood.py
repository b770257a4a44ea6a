"""Negative log-likelihoods, and the Kullback-Leibler divergence."""

from __future__ import annotations

import math

from ..._core import Array
from ..._dispatch import Tensor, is_tensor, public
from ..value_check import check_values
from .reduction import read_reduction, reduced


@public
def poisson_nll_loss(
    input: Tensor,
    target: Tensor,
    log_input: bool = True,
    full: bool = False,
    size_average: bool | None = None,
    eps: float = 1e-8,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """``rate - target * log(rate)``. The arguments are those of ``nn.PoissonNLLLoss``."""
    reduction = read_reduction(reduction, size_average, reduce)
    losses = input.exp() - target * input if log_input else input - target * (input + eps).log()
    if full:
        stirling = target * target.log() - target + 0.5 * (2 * math.pi * target).log()
        losses = losses + stirling.masked_fill(target <= 1, 0)
    return reduced(losses, reduction)


def _check_variance(var: Array) -> None:
    if (var < 0).any():
        raise ValueError(f"var has negative entry/entries: the least is {var.min().item()}")


def _variance_for(input: Tensor, var: Tensor | float) -> Tensor:
    """The checked variance, in a shape that broadcasts against the input."""
    if not is_tensor(var):
        var = input.new_full(input.shape, var)
    check_values(_check_variance, var)
    if input.ndim and var.shape == input.shape[:-1]:
        return var.unsqueeze(-1)
    differing = [have for have, want in zip(var.shape, input.shape, strict=False) if have != want]
    if var.ndim != input.ndim or differing not in ([], [1]):
        raise ValueError(
            f"var is of incorrect size: {list(var.shape)}, for an input of {list(input.shape)}"
        )
    return var


@public
def gaussian_nll_loss(
    input: Tensor,
    target: Tensor,
    var: Tensor | float,
    full: bool = False,
    eps: float = 1e-6,
    reduction: str = "mean",
) -> Tensor:
    """``(log(var) + (input - target) ** 2 / var) / 2``, as ``nn.GaussianNLLLoss`` describes."""
    reduction = read_reduction(reduction)
    variance = _variance_for(input, var).clone()
    variance.detach().clamp_(min=eps)  # out of autograd's sight, so a tiny variance can still grow
    losses = 0.5 * (variance.log() + (input - target) ** 2 / variance)
    return reduced(losses + 0.5 * math.log(2 * math.pi) if full else losses, reduction)


@public
def kl_div(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    log_target: bool = False,
) -> Tensor:
    r"""The Kullback-Leibler divergence, :math:`y (\log y - x)`.

    The other arguments are those of ``nn.KLDivLoss``.

    Args:
        input: Log-probabilities :math:`x`, of any shape.
        target: Probabilities :math:`y`, of the same shape.

    Example:
        >>> x, y = torch.tensor([[0.5, 0.5]]).log(), torch.tensor([[1.0, 0.0]])
        >>> F.kl_div(x, y, reduction="batchmean")
        tensor(0.6931)
    """
    by_batch = reduction == "batchmean" and size_average is None and reduce is None
    reduction = read_reduction(
        "sum" if reduction == "batchmean" else reduction, size_average, reduce
    )
    if not (input.is_floating_point() and target.is_floating_point()):
        raise RuntimeError(
            f"kl_div needs floating-point tensors, not {input.dtype} and {target.dtype}"
        )
    losses = (
        target.exp() * (target - input) if log_target else target.xlogy(target) - target * input
    )
    result = reduced(losses, reduction)
    return result / len(input) if by_batch and input.ndim else result
