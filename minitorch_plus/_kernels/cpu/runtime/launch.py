"""A launch, as a step in a log."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ...threads import get_num_threads
from . import entry
from .thread_pool import pool


class Launch(NamedTuple):
    """A script asks it for the built-in function to call, with no Python in between."""

    launcher: Any

    def direct(self, posts: bool) -> Callable[..., None]:
        pool.suit(min(pool.threads, get_num_threads()))  # a spare worker must not take jobs
        return entry.poster(self.launcher) if posts else self.launcher
