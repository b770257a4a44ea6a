"""The context manager that counts flops."""

from __future__ import annotations

import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Self

from ...profiler._flops import formulas
from ._counter import Counter
from ._registration import require_packet
from ._table import GLOBAL, table


class FlopCounterMode:
    """Counts the products, convolutions, attention and recurrences of a block, and its backward.

    A multiplication with its addition counts as two. Only shapes matter, so the ``meta`` device
    will do.

    Args:
        mods: Not needed, since every module that runs is followed.
        depth: How many levels of modules the table shows; None for all.
        display: Print the table when the block ends.
        custom_mapping: Formulas, as ``register_flop_formula`` takes them, for this counter alone.

    Example:
        >>> with torch.utils.flop_counter.FlopCounterMode(display=False) as counter:
        ...     y = torch.ones(2, 3) @ torch.ones(3, 4)
        >>> counter.get_total_flops()
        48
    """

    def __init__(
        self,
        mods: Any = None,
        depth: int | None = 2,
        display: bool = True,
        custom_mapping: Mapping[Any, Callable[..., int]] | None = None,
    ) -> None:
        if mods is not None:
            warnings.warn("the mods argument is not needed: all modules are followed", stacklevel=2)
        self.depth, self.display = depth, display
        own = {require_packet(key): formula for key, formula in (custom_mapping or {}).items()}
        self.flop_registry = formulas | own
        self.flop_counts: defaultdict[str, Any] = defaultdict(lambda: defaultdict(int))
        self._counter: Counter | None = None

    def get_total_flops(self) -> int:
        """The count so far."""
        return sum(self.flop_counts.get(GLOBAL, {}).values())

    def get_flop_counts(self) -> dict[str, dict[Any, int]]:
        """The counts by module, or ``"Global"``, and then by operator, such as ``ops.aten.mm``."""
        return {path: dict(counts) for path, counts in self.flop_counts.items()}

    def get_table(self, depth: int | None = None) -> str:
        """The counts as text, to this depth or else to the counter's own."""
        return table(self.flop_counts, self.depth if depth is None else depth)

    def __enter__(self) -> Self:
        if self._counter is not None:
            raise RuntimeError("this FlopCounterMode is counting already")
        self.flop_counts.clear()
        self._counter = Counter(self.flop_registry, self.flop_counts).__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        counter, self._counter = self._counter, None  # a live interpreter slows every op
        if counter is not None:
            counter.__exit__()
            counter.modules.close()
        if self.display:
            print(self.get_table())
