"""An observer that is yet to be made."""

from __future__ import annotations

from functools import partial
from typing import Any


class Recipe(partial[Any]):
    """Makes a new observer at each call. ``with_args`` gives one with further arguments."""

    def with_args(self, **kwargs: Any) -> Recipe:
        return Recipe(self.func, **{**self.keywords, **kwargs})
