"""A size that is declared without a name."""

from __future__ import annotations

from typing import NamedTuple


class DimHint(NamedTuple):
    """``Dim.AUTO``, ``Dim.DYNAMIC`` or ``Dim.STATIC``. Call one to give it a range."""

    kind: str
    min: int | None = None
    max: int | None = None

    def __call__(self, min: int | None = None, max: int | None = None) -> DimHint:
        if self.kind == "STATIC":
            raise TypeError(f"Dim.STATIC takes no range, but got {min=} and {max=}")
        return DimHint(self.kind, min, max)

    def __repr__(self) -> str:
        return f"Dim.{self.kind}"
