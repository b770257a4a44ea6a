"""What this family adds to ``Tensor``."""


class QuantizedMethods:
    __slots__ = ()
