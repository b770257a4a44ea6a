"""What this family adds to ``Tensor``."""


class SoftmaxMethods:
    __slots__ = ()
