"""Turns scores into log-probabilities."""

from __future__ import annotations

from ..._core.dtypes import DTypeLike
from ..._dispatch import Tensor, public
from ..forms import deliver
from .softmax import Softmax, probabilities


class LogSoftmax(Softmax):
    log = True


@public
def log_softmax(
    input: Tensor, dim: int, dtype: DTypeLike | None = None, *, out: Tensor | None = None
) -> Tensor:
    r""":math:`x_i - \log \sum_j e^{x_j}` along ``dim``: the logarithm of ``softmax``.

    It stays accurate where the probability itself would round to zero.

    Example:
        >>> torch.tensor([1.0, 2.0]).log_softmax(0)
        tensor([-1.3133, -0.3133])
    """
    return deliver(probabilities(input, dim, dtype, LogSoftmax), out)
