"""The handle that registering a hook returns."""

from ..engine.removable_handle import RemovableHandle

__all__ = ["RemovableHandle"]
