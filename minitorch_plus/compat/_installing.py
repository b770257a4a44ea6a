"""Turns the alias on, for this process and the ones that it starts."""

from __future__ import annotations

import importlib.util
import os
import sys
from pathlib import Path

from .._core.naming import PACKAGE, ROOTS
from ..torch_version import __version__ as followed_version
from ._adopting import adopt_builders, adopt_loaded_modules, keep_sources_findable
from ._alias_finder import AliasFinder
from ._lacking import explain_uncaught_errors
from ._private_methods import add_private_methods
from ._vision_finder import VisionFinder

STAND_INS = Path(__file__).resolve().with_name("_path")


def install() -> None:
    """Makes ``import torch`` give this package.

    It holds in child Pythons too, which inherit a folder on ``PYTHONPATH``. From then on,
    ``__version__`` is the version of PyTorch that we follow, and public names report PyTorch's
    module names. Where torchvision is not installed, a program's own ``import torchvision`` gives
    our ``vision``. Calling it again does nothing.

    Raises:
        RuntimeError: If the real PyTorch has already been imported.
    """
    alias_this_process()
    folder = str(STAND_INS)
    inherited = os.environ.get("PYTHONPATH", "")
    if folder not in inherited.split(os.pathsep):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [folder, inherited]))
    # A worker that `multiprocessing` spawns takes its parent's sys.path instead.
    if folder not in sys.path:
        sys.path.insert(0 if sys.flags.safe_path else 1, folder)
    if (root := str(STAND_INS.parents[2])) not in sys.path:
        sys.path.append(root)


def alias_this_process() -> None:
    """``install`` without the children. The ``torch.py`` of existing links calls this by name."""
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
    sys.meta_path.append(VisionFinder())
    vars(ours).update(__version__=followed_version, __name__="torch")
    adopt_loaded_modules()
    if importlib.util.find_spec("torchvision") is not None:
        del ROOTS["torchvision"]  # so pickles that name it get the real one
    adopt_builders()
    add_private_methods()
    keep_sources_findable()
    explain_uncaught_errors()
