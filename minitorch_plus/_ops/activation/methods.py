"""What this family adds to ``Tensor``."""


class ActivationMethods:
    __slots__ = ()
