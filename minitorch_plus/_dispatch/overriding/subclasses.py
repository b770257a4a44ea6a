"""What subclasses of ``Tensor`` get by default."""

from __future__ import annotations

import weakref
from types import FunctionType
from typing import Any

from ..._core import TensorData
from .gate import hold_open, let_go
from .presentation import OPERATORS_AS_METHODS, stand_ins
from .properties import open_to_overrides
from .shielding import tensor_names
from .takers import overrides, plain_classes

# The getters of fields, whose results are to be the very tensors that are stored.
unconverted: set[Any] = set()


def set_up(tensor_class: Any) -> None:
    """Called once, by the module that defines ``Tensor``."""
    plain_classes.add(tensor_class)
    unconverted.update((tensor_class.grad.__get__, tensor_class._base.__get__))
    for operator, method in OPERATORS_AS_METHODS.items():
        stand_ins[getattr(tensor_class, operator)] = getattr(tensor_class, method)
    for owner in tensor_class.__mro__:
        for name, value in vars(owner).items():
            if isinstance(value, property):
                open_to_overrides(owner, name, value)
            if isinstance(value, (property, FunctionType)) and name != "__repr__":
                tensor_names.add(name)


def admit(subclass: type) -> None:
    """Has calls look for overrides for as long as this class lives, if it overrides."""
    if overrides(subclass):
        hold_open()
        weakref.finalize(subclass, let_go).atexit = False


def converted(result: Any, cls: type) -> Any:
    """A result, in which each tensor is an instance of ``cls``."""
    if isinstance(result, TensorData):
        return result if isinstance(result, cls) else result.as_subclass(cls)  # type: ignore[attr-defined]
    if isinstance(result, (tuple, list)):
        make = getattr(result, "_make", type(result))
        return make([converted(item, cls) for item in result])
    return result
