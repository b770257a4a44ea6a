"""The tensors that a module registers when they are assigned to it."""

from .buffer import Buffer
from .parameter import Parameter
from .uninitialized_buffer import UninitializedBuffer
from .uninitialized_parameter import UninitializedParameter
from .uninitialized_tensor_mixin import UninitializedTensorMixin, is_lazy

__all__ = [
    "Buffer",
    "Parameter",
    "UninitializedBuffer",
    "UninitializedParameter",
    "UninitializedTensorMixin",
    "is_lazy",
]
