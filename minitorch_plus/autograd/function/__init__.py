"""Operations with a hand-written derivative."""

from .function import Function
from .function_ctx import FunctionCtx
from .inplace_function import InplaceFunction
from .once_differentiable import once_differentiable

__all__ = ["Function", "FunctionCtx", "InplaceFunction", "once_differentiable"]
