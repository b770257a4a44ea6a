"""The base of the classes from which ``Tensor`` inherits its methods."""

from __future__ import annotations

from types import FunctionType

from .._core.naming import PACKAGE
from .public import public

OPERATOR = "operator_method"
# One object has both names, so that either finds it in an override's table.
_SAME = {"__abs__": "abs", "__neg__": "neg", "__pos__": "positive", "__rdiv__": "__rtruediv__"}
_USED_BY_PROGRAMS = "_indices", "_values", "_nnz", "_coalesced_", "_is_view"


class Methods:
    """Each function that a subclass lists becomes a method of its own, under the listed name."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        if Methods in cls.__bases__:
            for name, value in list(vars(cls).items()):
                is_private = name[0] == "_" and name[1] != "_" and name not in _USED_BY_PROGRAMS
                if type(value) is not FunctionType or is_private:
                    continue
                if value.__name__ != OPERATOR:  # which is made for one name, and is its own seam
                    setattr(cls, name, value := public(value, name, method=True))
                value.__name__, value.__qualname__ = name, f"Tensor.{name}"
                value.__module__ = PACKAGE  # where pickles look for it
            for name in _SAME.keys() & vars(cls):
                setattr(cls, name, vars(cls)[_SAME[name]])
