"""The base of layers that learn their sizes from their first input."""

from .lazy_module_mixin import LazyModuleMixin

__all__ = ["LazyModuleMixin"]
