"""The metaclass of ``Parameter``."""

from ..._tensor import Tensor


class ParameterType(type):
    """A parameter that is made from a subclass of ``Tensor`` keeps that class, and has a mark."""

    def __instancecheck__(cls, instance: object) -> bool:
        if type.__instancecheck__(cls, instance):
            return True
        is_marked = isinstance(instance, Tensor) and "_is_param" in instance.__dict__
        return is_marked and cls.__bases__ == (Tensor,)  # and so is Parameter, not a subclass
