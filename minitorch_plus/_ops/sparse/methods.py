"""What this family adds to ``Tensor``."""


class SparseMethods:
    __slots__ = ()
