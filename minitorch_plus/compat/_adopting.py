"""Gives our loaded modules and classes the names that PyTorch's have."""

from __future__ import annotations

import importlib
import opcode
import sys
from types import ModuleType
from typing import Any

from ..serialization._pickling.names import pytorch_name
from ._absent import is_placeholder
from ._names import alias_name, lacking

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
        if "._" not in name and not alias.startswith(("torch.core", "torch.kernels")):
            public.append((alias, module))
    for alias, module in public:
        _explain_missing_names(alias, module)
        _rename_classes(module)
    if public:  # looking up PyTorch's names may have loaded more
        adopt_loaded_modules()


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


def _rename_classes(module: ModuleType) -> None:
    """Programs tell PyTorch's objects from others by ``type(x).__module__``."""
    for cls in list(vars(module).values()):
        if isinstance(cls, type) and alias_name(cls.__module__) and (place := pytorch_name(cls)):
            home = sys.modules.get(place[0])
            if home is not None and vars(home).get(cls.__qualname__) is cls:  # or pickle would fail
                cls.__module__ = place[0]
