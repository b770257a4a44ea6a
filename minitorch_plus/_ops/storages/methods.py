"""What this family adds to ``Tensor``."""


class StorageMethods:
    __slots__ = ()
