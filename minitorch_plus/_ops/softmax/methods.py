"""What this family adds to ``Tensor``."""

from ..._dispatch import Methods
from . import functions


class SoftmaxMethods(Methods):
    __slots__ = ()

    log_softmax = functions.log_softmax
    softmax = functions.softmax
