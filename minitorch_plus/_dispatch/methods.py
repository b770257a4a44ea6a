"""The base of the classes from which ``Tensor`` inherits its methods."""

from __future__ import annotations

from types import FunctionType

from .._core.naming import PACKAGE
from .public import public

OPERATOR = "operator_method"


class Methods:
    """Each function that a subclass lists becomes a method of its own, under the listed name."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        if Methods in cls.__bases__:
            for name, value in list(vars(cls).items()):
                if type(value) is not FunctionType or (name[0] == "_" and name[1] != "_"):
                    continue
                if value.__name__ != OPERATOR:  # which is made for one name, and is its own seam
                    setattr(cls, name, value := public(value, name, method=True))
                value.__name__, value.__qualname__ = name, f"Tensor.{name}"
                value.__module__ = PACKAGE  # where pickles look for it
