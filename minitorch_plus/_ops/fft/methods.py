"""What this family adds to ``Tensor``."""

from ..._dispatch import Methods
from . import functions


class FftMethods(Methods):
    __slots__ = ()

    istft = functions.istft
    stft = functions.stft
