"""What this family adds to ``Tensor``."""


class RandomMethods:
    __slots__ = ()
