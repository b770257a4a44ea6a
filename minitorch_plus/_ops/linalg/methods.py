"""What this family adds to ``Tensor``."""


class LinalgMethods:
    __slots__ = ()
