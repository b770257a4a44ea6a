"""The import hook behind the alias."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from collections.abc import Iterator
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from .._core.naming import our_name
from ._adopting import adopt_loaded_modules, is_aliased
from ._importer import is_probe
from ._lacking import lacking
from ._overlay import complete, has_overlay, overlay_module


class AliasFinder(MetaPathFinder, Loader):
    """Answers each import under ``torch`` with our module of that name, or else the overlay's."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not is_aliased(name):
            return None
        if _is_ours(name) or has_overlay(name):
            return ModuleSpec(name, self, is_package=True)
        if is_probe():
            return None
        raise ModuleNotFoundError(f"No module named {name!r}: {lacking(name)}", name=name)

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever is in sys.modules afterwards, so `module` may be thrown away.
        name = module.__name__
        if _is_ours(name):
            sys.modules[name] = importlib.import_module(str(our_name(name)))
        else:
            module = sys.modules[name] = overlay_module(name) or module
            complete(name, module, adopt_loaded_modules)
        adopt_loaded_modules()

    def find_distributions(self, context: Any = None) -> Iterator[Any]:
        """Answers ``importlib.metadata.version("torch")``, by which libraries look for PyTorch."""
        if getattr(context, "name", None) == "torch":
            from ._followed_distribution import FollowedDistribution

            yield FollowedDistribution()


def _is_ours(alias: str) -> bool:
    try:
        return importlib.util.find_spec(str(our_name(alias))) is not None
    except ModuleNotFoundError:  # we lack its parent too
        return False
