"""A launch, as a step in a log."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from . import entry


class Launch(NamedTuple):
    """A script asks it for the built-in function to call, with no Python in between."""

    launcher: Any

    def direct(self, posts: bool) -> Callable[..., None]:
        return entry.poster(self.launcher) if posts else self.launcher
