"""What the adaptive softmax returns."""

from typing import NamedTuple

from ...._tensor import Tensor


class _ASMoutput(NamedTuple):
    """Each target's log-probability, and the mean of their negatives."""

    output: Tensor
    loss: Tensor
