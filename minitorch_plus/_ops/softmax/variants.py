"""The forms of softmax in ``nn.functional``."""

from __future__ import annotations

import warnings

from ..._core.dtypes import DTypeLike
from ..._dispatch import Tensor, public
from .softmax import probabilities


def _chosen(dim: int | None, input: Tensor, stacklevel: int) -> int:
    if dim is not None:
        return dim
    warnings.warn(
        "Implicit dimension choice for softmax has been deprecated: pass dim",
        stacklevel=stacklevel + 1,
    )
    return 0 if input.ndim in (0, 1, 3) else 1


@public
def softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DTypeLike | None = None
) -> Tensor:
    r"""Turns scores into probabilities along ``dim``: :math:`e^{x_i} / \sum_j e^{x_j}`.

    Large scores don't overflow, and one of ``-inf`` gives exactly zero.

    Args:
        dim: The dimension along which the results sum to 1. Leaving it out is deprecated.

    Example:
        >>> F.softmax(torch.tensor([[1.0, 2.0], [3.0, 3.0]]), dim=-1)
        tensor([[0.2689, 0.7311],
                [0.5000, 0.5000]])
    """
    return probabilities(input, _chosen(dim, input, _stacklevel), dtype)


@public
def log_softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DTypeLike | None = None
) -> Tensor:
    r""":math:`x_i - \log \sum_j e^{x_j}` along ``dim``: the logarithm of ``softmax``.

    It stays accurate where the probability itself would round to zero.

    Example:
        >>> F.log_softmax(torch.tensor([[1.0, 2.0]]), dim=-1)
        tensor([[-1.3133, -0.3133]])
    """
    return input.log_softmax(_chosen(dim, input, _stacklevel), dtype)


@public
def softmin(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DTypeLike | None = None
) -> Tensor:
    """``softmax(-input)``: the smallest score gets the most weight."""
    return (-input).softmax(_chosen(dim, input, _stacklevel), dtype)


@public
def gumbel_softmax(
    logits: Tensor, tau: float = 1, hard: bool = False, eps: float = 1e-10, dim: int = -1
) -> Tensor:
    """A differentiable stand-in for a one-hot sample from ``softmax(logits)``.

    Args:
        logits: Log-probabilities, up to a constant.
        tau: The temperature. The lower it is, the closer to one-hot the sample.
        hard: Return the one-hot sample itself, with the gradient of the soft one.
        eps: Deprecated; it has no effect, and setting it warns.
        dim: The dimension of the classes.
    """
    if eps != 1e-10:
        warnings.warn(f"eps={eps} is deprecated and has no effect", stacklevel=3)
    noise = logits.new_empty(logits.shape).exponential_().log()
    soft = ((logits - noise) / tau).softmax(dim)
    if not hard:
        return soft
    one_hot = soft.new_zeros(soft.shape).scatter_(dim, soft.argmax(dim, True), 1.0)
    return one_hot - soft.detach() + soft
