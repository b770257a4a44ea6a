"""Operations with a hand-written derivative."""

from .function import Function
from .function_ctx import FunctionCtx
from .once_differentiable import once_differentiable

__all__ = ["Function", "FunctionCtx", "once_differentiable"]
