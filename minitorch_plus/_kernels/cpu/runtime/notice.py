"""Tells someone who is waiting why the first step is slow."""

from __future__ import annotations

import contextlib
import sys

PATIENCE = 0.5  # seconds
MESSAGE = "minitorch_plus is compiling kernels for this processor, each on its first use..."
_waited = 0.0


def count_wait(seconds: float) -> None:
    """Adds to the time spent compiling, and speaks once, when that becomes noticeable."""
    global _waited
    before, _waited = _waited, _waited + seconds
    if before < PATIENCE <= _waited:
        with contextlib.suppress(AttributeError, OSError, ValueError):  # stderr is gone or closed
            if sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel"):
                if bars := sys.modules.get("tqdm"):
                    bars.tqdm.write(MESSAGE, sys.stderr, nolock=True)  # above any progress bar
                else:
                    sys.stderr.write(MESSAGE + "\n")
