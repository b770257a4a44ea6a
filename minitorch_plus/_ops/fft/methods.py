"""What this family adds to ``Tensor``."""

from . import functions


class FftMethods:
    __slots__ = ()

    istft = functions.istft
    stft = functions.stft
