"""What ``compile`` makes of a module."""

from __future__ import annotations

import copy
import functools
import weakref
from collections.abc import Callable
from typing import Any

from .._compiler.region import Region


class CompiledModule:
    """A second face of a module. It is of the same class, and has the very same attributes.

    So parameters, hooks, modes and the keys of the state dict are those of the original, which
    goes on running eagerly when it is called itself.
    """

    _orig_mod: Any
    _original_class: type

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        """``type(self)(...)``, as in a slice of a ``Sequential``, makes an ordinary module."""
        return cls._original_class(*args, **kwargs)

    @property
    def __class__(self) -> Any:
        """That of the original, which parametrizations replace."""
        return type(self._orig_mod)

    @__class__.setter
    def __class__(self, kind: type) -> None:
        self._orig_mod.__class__ = kind

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        with Region():
            return self._orig_mod(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_orig_mod"), name)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        """It is saved as the original, which PyTorch can open too."""
        return copy.copy, (self._orig_mod,)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return compiled_module(copy.deepcopy(self._orig_mod, memo))


_faces: weakref.WeakValueDictionary[int, type] = weakref.WeakValueDictionary()


def compiled_module(module: Any) -> Any:
    if isinstance(module, CompiledModule):
        return module
    kind: Any = type(module)
    if (face_class := _faces.get(id(kind))) is None:
        members = {name: getattr(kind, name) for name in ("__module__", "__qualname__", "__doc__")}
        members |= {"__slots__": ("_orig_mod",), "forward": compiled_function(kind.forward)}
        members["_original_class"] = kind
        face_class = _faces[id(kind)] = type(kind)(kind.__name__, (CompiledModule, kind), members)
    face: Any = object.__new__(face_class)
    object.__setattr__(face, "__dict__", module.__dict__)
    object.__setattr__(face, "_orig_mod", module)
    return face


def compiled_function(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function, updated=())
    def compiled(*args: Any, **kwargs: Any) -> Any:
        with Region():
            return function(*args, **kwargs)

    return compiled
