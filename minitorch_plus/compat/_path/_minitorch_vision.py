"""Lets a program import ``torchvision`` before ``torch``, where torchvision is not installed.

Python loads this as it starts. A ``torchvision.py`` would look to libraries like the real one.
"""

import importlib
import sys


class _AliasOnDemand:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        # The alias adds a finder to the end of the list that Python is going through.
        if name == "torchvision" and "torch" not in sys.modules:
            importlib.import_module("torch")


if __name__ == "_minitorch_vision":
    sys.meta_path.append(_AliasOnDemand)
