"""The base of the classes from which ``Tensor`` inherits its methods."""

from __future__ import annotations

from types import FunctionType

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
                if value.__name__ == OPERATOR:  # which is made for one name, and is its own seam
                    value.__name__, value.__qualname__ = name, f"Tensor.{name}"
                else:
                    setattr(cls, name, public(value, name, "Tensor"))
