"""Runs the ``hubconf.py`` in which a repository publishes its models."""

from __future__ import annotations

import contextlib
import importlib.util
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any


@contextlib.contextmanager
def opened(folder: str | os.PathLike[str]) -> Iterator[ModuleType]:
    """The folder's ``hubconf``. Meanwhile, what is beside it can be imported."""
    path = Path(folder, "hubconf.py").absolute()
    spec = importlib.util.spec_from_file_location("hubconf", path)
    assert spec is not None and spec.loader is not None
    hubconf = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    importlib.invalidate_caches()  # the folder may be new
    try:
        spec.loader.exec_module(hubconf)
        yield hubconf
    finally:
        sys.path.remove(str(path.parent))


def entry_point(hubconf: ModuleType, name: str) -> Callable[..., Any]:
    """One of its functions, once its ``dependencies`` are known to be installed."""
    if not isinstance(name, str):
        raise ValueError(f"model must be the name of a function, not {name!r}")
    if missing := [d for d in getattr(hubconf, "dependencies", None) or () if not _installed(d)]:
        raise RuntimeError(f"Missing dependencies: {', '.join(missing)}")
    function: Callable[..., Any] | None = getattr(hubconf, name, None)
    if not callable(function):
        raise RuntimeError(
            f"Cannot find callable {name} in hubconf; it has {entry_points(hubconf)}"
        )
    return function


def entry_points(hubconf: ModuleType) -> list[str]:
    return sorted(
        name for name, value in vars(hubconf).items() if callable(value) and name[0] != "_"
    )


def _installed(module: str) -> bool:
    try:
        return module in sys.modules or importlib.util.find_spec(module) is not None
    except ModuleNotFoundError:
        return False
