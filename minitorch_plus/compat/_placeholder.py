"""A stand-in for a class or function that we lack."""

from __future__ import annotations

from typing import Any, NoReturn

from ._lacking import lacking


class Placeholder(type):
    """A class that can be named in annotations, ``isinstance`` and base lists, but not called."""

    _path: str

    @classmethod
    def named(cls, path: str) -> Placeholder:
        """The placeholder for a dotted name of PyTorch's."""
        module, _, name = path.rpartition(".")
        return cls(name, (), {"__module__": module, "_path": path})

    def __call__(cls, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotImplementedError(lacking(cls._path))

    def __getattr__(cls, name: str) -> Placeholder:
        if name.startswith("_"):
            raise AttributeError(f"{cls._path} has no attribute {name!r}")
        return Placeholder.named(f"{cls._path}.{name}")
