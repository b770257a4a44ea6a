"""What ``import torch`` finds in a child Python: it turns the alias on, and so replaces itself."""

import importlib
import sys
from pathlib import Path

if __name__ == "torch":
    _package = Path(__file__).resolve().parents[2]
    sys.path.insert(0, str(_package.parent))  # the parent's copy, even if it is not installed
    try:
        importlib.import_module(_package.name)
    finally:
        del sys.path[0]
    del sys.modules["torch"]
    importlib.import_module(f"{_package.name}.compat").install()
