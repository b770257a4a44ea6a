"""What this family adds to ``Tensor``."""

from . import functions


class SoftmaxMethods:
    __slots__ = ()

    log_softmax = functions.log_softmax
    softmax = functions.softmax
