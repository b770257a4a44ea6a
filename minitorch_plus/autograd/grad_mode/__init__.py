"""Switches for the recording of ops. Each thread has its own."""

from .enable_grad import enable_grad
from .no_grad import no_grad
from .set_grad_enabled import is_grad_enabled, set_grad_enabled

__all__ = ["enable_grad", "is_grad_enabled", "no_grad", "set_grad_enabled"]
