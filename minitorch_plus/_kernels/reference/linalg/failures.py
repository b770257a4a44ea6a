"""Makes CuPy's factorisations fail as NumPy's do."""

from __future__ import annotations

import contextlib
import importlib
from typing import Any

import numpy as np


def raising(xp: Any) -> Any:
    """A context in which a factorisation that fails raises ``LinAlgError``; CuPy's are silent."""
    if xp is np:
        return contextlib.nullcontext()
    return importlib.import_module("cupyx").errstate(linalg="raise")
