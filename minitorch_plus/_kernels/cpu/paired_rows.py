"""Packs rows of bfloat16 for the products of ``pairs``."""

from __future__ import annotations

from .language import Pointer, Value
from .language.trace import F32, I16, I32
from .language.value import Operand


class PairedRows(Pointer):
    """Two rows of bfloat16, whose ``load`` gives one row of words."""

    def __init__(self, first: Pointer, second: Pointer) -> None:
        super().__init__(first.ir, I16)
        self._rows = first.of(I16), second.of(I16)

    def load(self, index: Operand, mask: Value | None = None) -> Value:
        low, high = (row.load(index, mask).to(I32) for row in self._rows)
        return (low & 0xFFFF | high << 16).bits_as(F32)

    def prefetch(self, index: Operand, keep: bool = True) -> None:
        for row in self._rows:
            row.prefetch(index, keep)
