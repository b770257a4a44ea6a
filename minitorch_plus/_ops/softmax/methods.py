"""What this family adds to ``Tensor``."""

from ..._dispatch import Methods
from . import log_softmax as _log_softmax, softmax as _softmax


class SoftmaxMethods(Methods):
    __slots__ = ()

    log_softmax = _log_softmax.log_softmax
    softmax = _softmax.softmax
