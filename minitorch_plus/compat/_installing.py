"""Turns the alias on, for this process and the ones that it starts."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from .._core.naming import PACKAGE
from ..torch_version import __version__ as followed_version
from ._adopting import adopt_builders, adopt_loaded_modules
from ._alias_finder import AliasFinder

_STAND_INS = Path(__file__).resolve().with_name("_path")


def install() -> None:
    """Makes ``import torch`` give this package, and ``import torchvision`` its ``vision``.

    It holds in child Pythons too, which inherit a folder on ``PYTHONPATH``. From then on,
    ``__version__`` is the version of PyTorch that we follow, and public names report PyTorch's
    module names. Calling it again does nothing.

    Raises:
        RuntimeError: If the real PyTorch has already been imported.
    """
    ours = sys.modules[PACKAGE]
    present = sys.modules.get("torch") or ours
    if present is not ours:
        raise RuntimeError(
            f"can't stand in for PyTorch, which is already imported ({present!r}); "
            "restart Python, and call install() before anything imports torch"
        )
    if any(isinstance(finder, AliasFinder) for finder in sys.meta_path):
        return
    sys.meta_path.insert(0, AliasFinder())
    vars(ours)["__version__"] = followed_version
    adopt_loaded_modules()
    adopt_builders()
    _reach_children()


def _reach_children() -> None:
    folder = str(_STAND_INS)
    inherited = os.environ.get("PYTHONPATH", "")
    if folder not in inherited.split(os.pathsep):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [folder, inherited]))
    # A worker that `multiprocessing` spawns takes its parent's sys.path instead.
    if folder not in sys.path:
        sys.path.insert(0 if sys.flags.safe_path else 1, folder)
    if (root := str(_STAND_INS.parents[2])) not in sys.path:
        sys.path.append(root)
