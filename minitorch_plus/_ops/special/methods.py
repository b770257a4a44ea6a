"""What this family adds to ``Tensor``."""


class SpecialMethods:
    __slots__ = ()
