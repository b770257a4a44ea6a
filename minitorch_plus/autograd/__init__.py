"""Automatic differentiation."""

from ..engine.gradients import backward, grad
from .grad_mode import enable_grad, no_grad, set_grad_enabled

__all__ = ["backward", "enable_grad", "grad", "no_grad", "set_grad_enabled"]
