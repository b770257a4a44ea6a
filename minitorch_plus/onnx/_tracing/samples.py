"""The values of the dynamic sizes at which guards are tried."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from .._inputs import Inputs
from .._sizes.expression import Expression
from .._sizes.guard import Guard

_POWERS = 2 ** np.arange(10, 21)
_LADDER = np.concatenate([np.arange(1024), _POWERS - 1, _POWERS, _POWERS + 1])
_MOST_ELEMENTS = 1 << 24  # in an input, unless the example is of that order
_RANDOM = 2048
UNUSUAL = range(1024, _MOST_ELEMENTS)  # sizes that are mostly not tried unless they are asked for


class Samples:
    """Thousands of choices of sizes, the example's first, and then those most like it.

    Sizes change alone, with those that may have to equal them, all in proportion, and at random.

    Args:
        numbers: Sizes to try besides the usual ones, each with its neighbours.
    """

    def __init__(self, inputs: Inputs, numbers: Iterable[int] = ()) -> None:
        self.names = list(inputs.sizes)
        example = np.array(list(inputs.sizes.values()), np.int64)
        near = np.array([*numbers, *example], np.int64)[:, None] + np.arange(-1, 2)
        ladder = np.union1d(_LADDER, near)
        blocks = [example[None], example * np.arange(2, 9)[:, None]]
        for group in _groups(inputs):
            blocks.append(np.where(np.isin(self.names, group), ladder[:, None], example))
        spread = np.random.default_rng(0).uniform(-2, 2, (_RANDOM, len(example)))
        blocks.append(np.ceil(np.maximum(example, 4) * 2**spread).astype(np.int64))
        rows = np.concatenate(blocks)
        rows = rows[_allowed(inputs, dict(zip(self.names, rows.T, strict=True)), len(rows))]
        # Where a size is 0 or 1, ops take shortcuts, so a trace there serves for little else.
        distance = np.abs(np.log((rows + 1) / (example + 1))).sum(1)
        order = np.lexsort([distance, (rows < 2).sum(1) + (rows < 1).sum(1), distance > 0])
        self.rows = rows[order]
        self._empty = (self.rows == 0).any(1)
        columns = zip(self.names, self.rows.T.astype(float), strict=True)
        self._known = {Expression("dim", name): column for name, column in columns}

    def __getitem__(self, at: int) -> dict[str, int]:
        return dict(zip(self.names, self.rows[at].tolist(), strict=True))

    def satisfying(self, guards: Iterable[Guard]) -> Any:
        """For each sample, whether all the guards hold. What ops ask is moot for empty inputs."""
        found = np.ones(len(self.rows), bool)
        for guard in guards:
            holds = guard.condition.evaluate(self._known)
            found &= holds if guard.is_models else holds | self._empty
        return found

    def fixed(self, chosen: Any) -> list[str]:
        """The sizes that change in none of the chosen samples, or only at another's expense."""
        changes = self.rows[chosen & ~self._empty] - self.rows[0]
        moves = changes[(changes >= 0).all(1) | (changes <= 0).all(1)].any(0)
        could = np.ptp(self.rows, 0) > 0
        return [name for at, name in enumerate(self.names) if could[at] and not moves[at]]


def _groups(inputs: Inputs) -> list[list[str]]:
    groups: dict[object, set[str]] = defaultdict(set)
    for shape in inputs.shapes.values():
        for axis, size in enumerate(shape):
            if not isinstance(size, int):
                name = size._root.__name__
                for key in (name, inputs.sizes[name], (axis,), (axis, inputs.sizes[name]), None):
                    groups[key].add(name)
    return [list(group) for group in sorted({tuple(sorted(group)) for group in groups.values()})]


def _allowed(inputs: Inputs, columns: dict[str, Any], count: int) -> Any:
    allowed = np.ones(count, bool)
    for name, example in inputs.tensors.items():
        sizes = inputs.shape_at(name, columns)
        for declared, size in zip(inputs.shapes[name], sizes, strict=True):
            if not isinstance(declared, int):
                allowed &= (size >= max(declared.min, 0)) & (size <= declared.max)
        allowed &= math.prod(sizes, start=1.0) <= max(_MOST_ELEMENTS, 64 * example.numel())
    return allowed
