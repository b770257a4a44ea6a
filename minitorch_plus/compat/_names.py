"""Words the message for a name that we lack."""

from __future__ import annotations

from .._core.naming import PACKAGE

WHERE_TO_LOOK = (
    'The page "Coming from PyTorch" (docs/coming_from_pytorch.rst) lists what is covered '
    "and what is absent."
)


def lacking(name: str) -> str:
    """What to tell someone who asked for ``name``."""
    return f"{PACKAGE}, which stands in for PyTorch here, does not have {name}. {WHERE_TO_LOOK}"
