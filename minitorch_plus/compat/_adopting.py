"""Gives our loaded modules, classes and functions the names that PyTorch's have."""

from __future__ import annotations

import functools
import importlib
import inspect
import sys
from collections.abc import Iterable
from types import FunctionType
from typing import Any

from .._core.naming import PACKAGE, alias_name
from ..serialization._pickling.names import BUILDERS, pytorch_name
from ._overlay import complete, has_overlay

_adopted: set[str] = set()
_source_files: dict[type, str] = {}


def is_aliased(name: str) -> bool:
    """Whether an import of this name is ours to answer."""
    root = name.partition(".")[0]
    if root == "torchvision":
        return sys.modules.get(root) is sys.modules.get(f"{PACKAGE}.vision", False)
    return root == "torch"


def adopt_loaded_modules() -> None:
    """Registers each module of ours under its alias, unless that has been done."""
    seen = []
    for name in [name for name in list(sys.modules) if name.startswith(PACKAGE)]:
        if name in _adopted or not is_aliased(alias := str(alias_name(name))):
            continue
        module = sys.modules[name]
        if getattr(module.__spec__, "_initializing", False):
            continue
        _adopted.add(name)
        # Importing the alias later would rebind the parent's attribute, which may by then be a
        # function of the same name, as `autograd.gradcheck` is.
        sys.modules[alias] = module
        if "._" not in name + module.__name__ or has_overlay(alias):
            seen.append((alias, module))
    for alias, module in seen:
        complete(alias, module, adopt_loaded_modules)
    for _, module in seen:
        _rename(list(vars(module).values()))
    if seen:  # looking up PyTorch's names may have loaded more
        adopt_loaded_modules()


def adopt_builders() -> None:
    """Makes plain ``pickle`` write tensors as PyTorch does."""
    for module in ("torch._utils", "torch._tensor", "torch.storage", "torch.return_types"):
        importlib.import_module(module)
    _rename(BUILDERS.values())


def keep_sources_findable() -> None:
    """``inspect`` looks for a class in the file of its ``__module__``, which we change."""
    getfile = inspect.getfile

    @functools.wraps(getfile)
    def source_file(object: Any) -> str:
        return (isinstance(object, type) and _source_files.get(object)) or getfile(object)

    inspect.getfile = source_file


def _rename(objects: Iterable[Any]) -> None:
    """Programs tell PyTorch's objects by ``type(x).__module__``, and plain pickles hold it."""
    for obj in objects:
        named = isinstance(obj, type | FunctionType) and alias_name(str(obj.__module__))
        if named and (place := pytorch_name(obj)) and is_aliased(place[0]):
            home = sys.modules.get(place[0])
            if home is None and has_overlay(place[0]):
                home = importlib.import_module(place[0])
            if getattr(home, obj.__qualname__, None) is obj:  # or pickle would fail
                _move(obj, place[0])


def _move(obj: Any, module: str) -> None:
    line = vars(obj).get("__firstlineno__")  # which Python 3.13 forgets when a class moves
    if isinstance(obj, type) and (file := getattr(sys.modules[obj.__module__], "__file__", None)):
        _source_files[obj] = file
    obj.__module__ = module
    if line is not None:
        obj.__firstlineno__ = line
