"""What this family adds to ``Tensor``."""


class SortingMethods:
    __slots__ = ()
