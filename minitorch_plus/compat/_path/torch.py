"""Not PyTorch: this makes ``import torch`` give minitorch_plus, and so replaces itself.

Child Pythons find it on their path, and ``minitorch link`` copies it into an environment.
"""

import importlib
import sys
from pathlib import Path

if __name__ == "torch":
    # A child takes its parent's copy of the package, even if that is not installed.
    _here = Path(__file__).resolve()
    _roots = [str(_here.parents[3])] if _here.parent.name == "_path" else []
    sys.path[:0] = _roots
    try:
        _package = importlib.import_module("minitorch_plus")
    finally:
        del sys.path[: len(_roots)]
    __getattr__ = _package.__getattribute__  # for a thread that is already waiting for this module
    del sys.modules["torch"]
    importlib.import_module("minitorch_plus.compat._installing").alias_this_process()
