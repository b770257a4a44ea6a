"""What a file that is not trusted may name and call."""

from __future__ import annotations

import codecs
from collections import Counter, OrderedDict
from typing import Any

from ..._core.device import device
from ..._core.size import Size
from ..._tensor import Tensor
from .._safe_globals import get_safe_globals
from . import names, rebuilding

_PARAMETER = "torch.nn.parameter.Parameter"
_PYTHONS: dict[str, Any] = {
    "collections.OrderedDict": OrderedDict,
    "collections.Counter": Counter,
    "builtins.set": set,
    "builtins.frozenset": frozenset,
    "builtins.complex": complex,
    "builtins.bytes": bytes,
    "builtins.bytearray": bytearray,
    "_codecs.encode": codecs.encode,
}


class AllowList:
    """The built-in names, and those that the user has added."""

    def __init__(self) -> None:
        self._names = names.BUILDERS | names.VALUES | _PYTHONS
        added = [e if isinstance(e, tuple) else (e, _own_name(e)) for e in get_safe_globals()]
        for obj, name in added:
            self._names[name] = obj
            if theirs := names.pytorch_name(obj):
                self._names[".".join(theirs)] = obj
                if theirs[0].startswith("torchvision."):  # as version 1 of the format names it
                    self._names[f"torch.vision.{theirs[0].split('.')[1]}.{theirs[1]}"] = obj
        # Listing one of our own, as programs do for PyTorch, doesn't lift the checks on it.
        built_in = {id(obj) for obj in (*_PYTHONS.values(), *names.VALUES.values())}
        self._trusted = {id(obj): obj for obj, _ in added if id(obj) not in built_in}
        self._builders = {id(builder) for builder in names.BUILDERS.values()}
        self.classes = tuple(obj for obj in self._trusted.values() if isinstance(obj, type))

    def __contains__(self, name: str) -> bool:
        return name in self._names or name == _PARAMETER

    def __getitem__(self, name: str) -> Any:
        return self._names[name] if name in self._names else rebuilding.parameter_class()

    def trusts(self, function: Any) -> bool:
        """Whether any arguments will do: the user has said so, or it checks them itself."""
        return id(function) in self._trusted or id(function) in self._builders

    def permits(self, function: Any, arguments: tuple[Any, ...]) -> bool:
        """Whether a call is one that a real file makes, and so can't be made to take for ever."""
        if self.trusts(function):
            return True
        match arguments:
            case ():
                plain = any(function is c for c in (OrderedDict, set, frozenset, bytes, bytearray))
                return plain or function is rebuilding.parameter_class()
            case (list() | tuple() as items,) if function is OrderedDict:
                return all(isinstance(item, list | tuple) for item in items)
            case (list() | tuple() as items,) if function is Size:
                return all(type(item) is int for item in items)
            case (list() | tuple(),):
                return function is set or function is frozenset
            case (dict(),):
                return function is Counter or function is OrderedDict
            case (bytes(),):
                return function is bytearray
            case (str(), "latin1" | "latin-1"):
                return function is codecs.encode or function is bytearray
            case (str(),) | (str(), int()):
                return function is device
            case (float() | int(), float() | int()):
                return function is complex
            case (Tensor(),) | (Tensor(), bool()):
                return function is rebuilding.parameter_class()
        return False


def _own_name(obj: Any) -> str:
    return f"{obj.__module__}.{obj.__qualname__}"
