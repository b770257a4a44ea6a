"""Where the steps of a function are written while it runs."""

from __future__ import annotations

from typing import Any

import numpy as np

from .formula import Formula


class Tape:
    """A step that comes twice is kept once."""

    def __init__(self) -> None:
        self._lines: dict[str, int] = {}
        self._words: list[int] = []

    def step(self, name: str, dtype: np.dtype[Any], *arguments: int) -> int:
        """Adds a step, and gives its line."""
        line = " ".join(map(str, [name, dtype.name, *arguments]))
        return self._lines.setdefault(line, len(self._lines))

    def number(self, value: Any, dtype: np.dtype[Any]) -> int:
        """The line for a number. One that an integer dtype can't hold raises."""
        wide = np.float64(value) if dtype.kind == "f" else np.int64(dtype.type(value))
        self._words.append(int(wide.view(np.int64)))
        return self.step("number", dtype, len(self._words) - 1)

    def finish(self) -> Formula:
        numbers = np.array(self._words, np.int64)
        numbers.flags.writeable = False
        return Formula("\n".join(self._lines), numbers)
