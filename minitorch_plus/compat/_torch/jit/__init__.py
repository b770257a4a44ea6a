"""Marks for TorchScript's compiler, from torch-geometric, torchvision and pyro."""

from ....jit import unused

__all__ = ["TracerWarning", "_overload", "_overload_method", "_script_if_tracing"]

_overload = _overload_method = _script_if_tracing = unused


class TracerWarning(Warning):
    """Libraries filter it out. It is never issued."""
