"""``Module``, one job to a file, and the hooks that apply to every module."""

from ._wrapped_hook import _WrappedHook as _WrappedHook
from .global_hooks import (
    register_module_buffer_registration_hook,
    register_module_forward_hook,
    register_module_forward_pre_hook,
    register_module_full_backward_hook,
    register_module_full_backward_pre_hook,
    register_module_module_registration_hook,
    register_module_parameter_registration_hook,
)
from .incompatible_keys import _IncompatibleKeys as _IncompatibleKeys
from .module import Module
from .printing import _addindent as _addindent

__all__ = [
    "Module",
    "register_module_buffer_registration_hook",
    "register_module_forward_hook",
    "register_module_forward_pre_hook",
    "register_module_full_backward_hook",
    "register_module_full_backward_pre_hook",
    "register_module_module_registration_hook",
    "register_module_parameter_registration_hook",
]
