"""What macOS and Jupyter leave among people's files."""

import os
from pathlib import PurePath

_NAMES = ("__MACOSX", ".DS_Store", ".ipynb_checkpoints")


def is_litter(path: str | os.PathLike[str]) -> bool:
    """Whether any part of a relative path is such a thing."""
    return any(part in _NAMES or part.startswith("._") for part in PurePath(path).parts)
