"""The handle that registering a hook returns."""

from .._dispatch.graph.removable_handle import RemovableHandle

__all__ = ["RemovableHandle"]
