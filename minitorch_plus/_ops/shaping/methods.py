"""The methods of ``Tensor`` that rearrange its elements into a new one."""


class ShapingMethods:
    __slots__ = ()
