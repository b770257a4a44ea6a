"""How torchvision's autocast kernels turn autocast off. No other dispatch key has a name here."""

from __future__ import annotations

import contextlib
import enum
from collections.abc import Iterator

from ...._transforms.autocast import replace_autocast

DispatchKey = enum.Enum(
    "DispatchKey", {"AutocastCPU": "cpu", "AutocastCUDA": "cuda", "AutocastXPU": "xpu"}
)


def DispatchKeySet(key: DispatchKey) -> frozenset[DispatchKey]:
    """A set of one key, to be joined to others with ``|``."""
    return frozenset([key])


@contextlib.contextmanager
def _ExcludeDispatchKeyGuard(keys: frozenset[DispatchKey]) -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        for key in keys:
            undo.callback(replace_autocast, key.value, replace_autocast(key.value, None))
        yield
