"""The plan for operands that a primitive doesn't take as they are."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .plan import Plan


class Detour(Plan):
    """Its ``results`` is a function of the operands, which casts or moves them and binds again."""

    native = False

    def run(self, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        return self.results(*operands)
