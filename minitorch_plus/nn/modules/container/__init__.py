"""Modules that hold other modules, or parameters."""

from .module_dict import ModuleDict
from .module_list import ModuleList
from .parameter_dict import ParameterDict
from .parameter_list import ParameterList
from .sequential import Sequential

__all__ = ["ModuleDict", "ModuleList", "ParameterDict", "ParameterList", "Sequential"]
