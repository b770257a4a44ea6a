"""The metaclass of ``Buffer``."""

from ..._tensor import Tensor


class BufferType(type):
    """A buffer is a plain tensor with a mark, so ``isinstance`` has to look for the mark."""

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, Tensor) and "_is_buffer" in instance.__dict__
