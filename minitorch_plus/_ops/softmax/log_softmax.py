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
    """The logarithm of ``softmax``, which stays accurate where that would round to zero."""
    return deliver(probabilities(input, dim, dtype, LogSoftmax), out)
