"""What this family adds to ``Tensor``."""


class FftMethods:
    __slots__ = ()
