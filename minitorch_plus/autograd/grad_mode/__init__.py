"""Switches for the recording of ops. Each thread has its own."""

from .enable_grad import enable_grad
from .inference_mode import inference_mode, is_inference, is_inference_mode_enabled
from .no_grad import no_grad
from .set_grad_enabled import is_grad_enabled, set_grad_enabled
from .set_multithreading_enabled import set_multithreading_enabled

__all__ = [
    "enable_grad",
    "inference_mode",
    "is_grad_enabled",
    "is_inference",
    "is_inference_mode_enabled",
    "no_grad",
    "set_grad_enabled",
    "set_multithreading_enabled",
]
