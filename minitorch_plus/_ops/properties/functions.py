"""What this family adds to the package's top level."""

from .geometry import get_device, is_complex, is_floating_point, is_same_size, is_signed, numel
from .history_functions import detach, detach_
from .python_values import is_nonzero

__all__ = [
    "detach",
    "detach_",
    "get_device",
    "is_complex",
    "is_floating_point",
    "is_nonzero",
    "is_same_size",
    "is_signed",
    "numel",
]
