"""A list of layers."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import Self

from ..module import Module
from ..module.printing import describe
from ._module_sequence import _ModuleSequence


class ModuleList(_ModuleSequence):
    """A list whose layers are registered. It has no ``forward``: loop over it in yours.

    Args:
        modules: The first layers.

    Example:
        >>> nn.ModuleList(nn.Linear(2, 2) for _ in range(3))
        ModuleList(
          (0-2): 3 x Linear(in_features=2, out_features=2, bias=True)
        )
    """

    def __init__(self, modules: Iterable[Module] | None = None) -> None:
        super().__init__()
        if modules is not None:
            self.extend(modules)

    def _of(self, named: list[tuple[str, Module]]) -> Self:
        return type(self)([module for _, module in named])

    def __add__(self, other: Iterable[Module]) -> ModuleList:
        return ModuleList([*self, *other])

    def __repr__(self) -> str:
        runs, first = [], 0
        for text, alike in itertools.groupby(map(repr, self)):
            count = len(list(alike))
            span = f"{first}-{first + count - 1}"
            runs.append((span, f"{count} x {text}") if count > 1 else (str(first), text))
            first += count
        return describe(self._get_name(), "", runs)
