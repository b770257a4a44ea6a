"""What happens when a package asks for its compiled operators."""

from __future__ import annotations

import os
from pathlib import Path

from .._core.naming import PACKAGE


def load_library(path: str | os.PathLike[str]) -> None:
    """Registers our own versions of the operators in one of torchvision's compiled libraries.

    The file is never opened: it was built for PyTorch's C++ library, which is not here.

    Raises:
        OSError: For any other library.
    """
    from ..compat._torchvision.libraries import stand_in_for

    if not stand_in_for(Path(path)):
        raise OSError(
            f"Could not load this library: {path}. {PACKAGE} can't run code that was compiled for "
            "PyTorch. Use the package's pure Python version if it has one, or define the "
            "operators with torch.library."
        )
