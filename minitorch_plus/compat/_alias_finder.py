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
from ._absent import is_placeholder, placeholder_module
from ._adopting import adopt_loaded_modules
from ._names import lacking


class AliasFinder(MetaPathFinder, Loader):
    """Answers each import under ``torch`` with the module that our own name gives."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        ours = our_name(name)
        if ours is None:
            return None
        if is_placeholder(name) or importlib.util.find_spec(ours) is not None:
            return ModuleSpec(name, self, is_package=True)
        if sys._getframe(2).f_globals["__name__"] == "importlib.util":  # a probe, not an import
            return None
        raise ModuleNotFoundError(f"No module named {name!r}: {lacking(name)}", name=name)

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever is in sys.modules afterwards, so `module` is thrown away.
        name = module.__name__
        if is_placeholder(name):
            sys.modules[name] = placeholder_module(name, module.__spec__)
        else:
            sys.modules[name] = importlib.import_module(str(our_name(name)))
            adopt_loaded_modules()

    def find_distributions(self, context: Any = None) -> Iterator[Any]:
        """Answers ``importlib.metadata.version("torch")``, by which libraries look for PyTorch."""
        if getattr(context, "name", None) == "torch":
            from ._followed_distribution import FollowedDistribution

            yield FollowedDistribution()
