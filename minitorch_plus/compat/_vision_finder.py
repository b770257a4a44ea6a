"""Gives a program our ``vision`` as ``torchvision``, where the real one is not installed."""

from __future__ import annotations

import builtins
import functools
import importlib
import importlib.util
import sys
from collections.abc import Callable
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from .._core.naming import PACKAGE
from ._adopting import adopt_loaded_modules
from ._importer import is_a_librarys_import, is_from_a_library, is_probe


class VisionFinder(MetaPathFinder, Loader):
    """The last finder. Libraries would expect the whole of torchvision, so they never see ours."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != "torchvision" or is_probe() or is_a_librarys_import():
            return None
        return ModuleSpec(name, self, is_package=True)

    def exec_module(self, module: ModuleType) -> None:
        sys.modules["torchvision"] = importlib.import_module(f"{PACKAGE}.vision")
        adopt_loaded_modules()
        # These three answer from sys.modules without asking any finder.
        _guard(importlib.util, "find_spec", lambda: True, lambda: None)
        _guard(importlib, "import_module", is_from_a_library, _refuse)
        _guard(builtins, "__import__", is_a_librarys_import, _refuse)


def _guard(home: ModuleType, key: str, hidden: Callable[[], bool], instead: Any) -> None:
    original = getattr(home, key)

    @functools.wraps(original)
    def guarded(name: str, *args: Any, **kwargs: Any) -> Any:
        is_relative = len(args) == 4 and args[3] > 0
        if name.partition(".")[0] == "torchvision" and not is_relative and hidden():
            return instead()
        return original(name, *args, **kwargs)

    setattr(home, key, guarded)


def _refuse() -> NoReturn:
    raise ModuleNotFoundError("No module named 'torchvision'", name="torchvision")
