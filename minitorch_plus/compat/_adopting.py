"""Gives our loaded modules, classes and functions the names that PyTorch's have."""

from __future__ import annotations

import importlib
import opcode
import sys
from collections.abc import Iterable
from types import FunctionType, ModuleType
from typing import Any

from .._core.naming import alias_name
from ..serialization._pickling.names import BUILDERS, pytorch_name
from ._absent import is_placeholder
from ._names import lacking

_IMPORT_FROM = opcode.opmap["IMPORT_FROM"]
_adopted: set[str] = set()


def adopt_loaded_modules() -> None:
    """Registers each module of ours under its alias, unless that has been done."""
    public = []
    for name, module in list(sys.modules.items()):
        if name in _adopted or (alias := alias_name(name)) is None:
            continue
        if getattr(module.__spec__, "_initializing", False):
            continue
        _adopted.add(name)
        # Importing the alias later would rebind the parent's attribute, which may by then be a
        # function of the same name, as `autograd.gradcheck` is.
        sys.modules[alias] = module
        if "._" not in name + module.__name__:
            public.append((alias, module))
    for alias, module in public:
        _explain_missing_names(alias, module)
        _rename(list(vars(module).values()))
    if public:  # looking up PyTorch's names may have loaded more
        adopt_loaded_modules()


def adopt_builders() -> None:
    """Makes plain ``pickle`` write tensors as PyTorch does."""
    for module in ("torch._utils", "torch._tensor", "torch.storage", "torch.return_types"):
        importlib.import_module(module)
    _rename(BUILDERS.values())


def _explain_missing_names(alias: str, module: ModuleType) -> None:
    own_lookup = vars(module).get("__getattr__")

    def lookup(name: str) -> Any:
        path = f"{alias}.{name}"
        if is_placeholder(path):
            return importlib.import_module(path)
        if own_lookup is not None:
            try:
                found = own_lookup(name)
            except AttributeError as error:
                if error.name not in (name, None):
                    raise
            else:
                adopt_loaded_modules()
                return found
        caller = sys._getframe(1)
        # `from torch import x` would replace an AttributeError's message with its own.
        importing = caller.f_code.co_code[caller.f_lasti] == _IMPORT_FROM
        if importing and f"{module.__name__}.{name}" not in sys.modules:
            raise ImportError(f"cannot import name {name!r} from {alias!r}: {lacking(path)}")
        raise AttributeError(f"module {alias!r} has no attribute {name!r}: {lacking(path)}")

    vars(module)["__getattr__"] = lookup


def _rename(objects: Iterable[Any]) -> None:
    """Programs tell PyTorch's objects by ``type(x).__module__``, and plain pickles hold it."""
    for obj in objects:
        named = isinstance(obj, type | FunctionType) and alias_name(str(obj.__module__))
        if named and (place := pytorch_name(obj)):
            home = sys.modules.get(place[0])
            if home is None and is_placeholder(place[0]):
                home = importlib.import_module(place[0])
            if getattr(home, obj.__qualname__, None) is obj:  # or pickle would fail
                obj.__module__ = place[0]
