"""What this family adds to ``Tensor``."""

from ..._dispatch import Methods
from . import short_time


class FftMethods(Methods):
    __slots__ = ()

    istft = short_time.istft
    stft = short_time.stft
