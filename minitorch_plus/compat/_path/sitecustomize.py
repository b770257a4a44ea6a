"""Runs as a child Python starts, and then gives way to the ``sitecustomize`` that it hides."""

import importlib
import os
import sys

if __name__ == "sitecustomize":
    importlib.import_module("_minitorch_vision")
    _path, _this = sys.path[:], sys.modules.pop(__name__)
    _folder = os.path.dirname(__file__)
    sys.path.remove(_folder)
    try:
        importlib.import_module(__name__)
    except ModuleNotFoundError as error:
        if error.name != __name__:
            raise
    finally:
        sys.path.insert(_path.index(_folder), _folder)
        sys.modules.setdefault(__name__, _this)
