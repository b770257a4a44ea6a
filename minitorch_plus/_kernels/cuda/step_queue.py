"""Gathers the steps of many parameters into few launches."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array
from ..._core.arrays import address
from ..ir import formula_of
from .elementwise import packed_numbers
from .launch import MOST_THREADS, Blanks, launch, suits
from .rendering import render

# As in sources/optimizers.cu.
MOST_TENSORS = 64
CHUNK = 4096
ARRAYS = 5
_BATCH = np.dtype([("tensors", np.uint64, (MOST_TENSORS, ARRAYS + 2)), ("count", np.int64)])
Step = tuple[Array, *tuple[Array | None, ...]]  # a parameter, its gradient and its buffers


class StepQueue:
    """Steps that wait for ``flush``. Those with one rule, dtype, GPU and settings run together."""

    def __init__(self) -> None:
        self._batches: dict[tuple[Any, ...], list[Step]] = {}
        self._addresses: set[int] = set()

    def add(self, rule: Callable[..., None], arrays: Step, settings: Sequence[Any]) -> bool:
        """Takes a parameter, its gradient and its buffers, if a kernel can step them."""
        param = arrays[0]
        if not suits(*arrays) or not all(a is None or _lies_like(a, param) for a in arrays):
            return False
        if (start := address(param)) in self._addresses:  # its two steps must come in turn
            self.flush()
        self._addresses.add(start)
        absent = tuple(array is None for array in arrays)
        key = rule, param.dtype, param.device.id, absent, *settings  # type: ignore[attr-defined]
        self._batches.setdefault(key, []).append(arrays)
        return True

    def flush(self) -> None:
        """Launches all that was added."""
        batches, self._batches, self._addresses = self._batches, {}, set()
        for (rule, _, _, _, *settings), members in batches.items():
            for start in range(0, len(members), MOST_TENSORS):
                _launch(rule, members[start : start + MOST_TENSORS], settings)


def _lies_like(array: Array, param: Array) -> bool:
    same = array.shape == param.shape and array.device.id == param.device.id  # type: ignore[attr-defined]
    return same and array.flags.c_contiguous


@functools.cache
def blanks_of(text: str) -> Blanks:
    """What ``optimizers.cu`` leaves open."""
    return (("steps", render(text, lambda at: f"t.arrays[{at}][start + j]")),)


def _launch(rule: Callable[..., None], members: list[Step], settings: list[Any]) -> None:
    rows, chunks = [], 0
    for arrays in members:
        pointers = [0 if array is None else address(array) for array in arrays]
        rows.append([*pointers, *[0] * (ARRAYS - len(arrays)), arrays[0].size, chunks])
        chunks += -(-arrays[0].size // CHUNK)
    batch = np.zeros(1, _BATCH)
    batch["tensors"][0, : len(rows)], batch["count"] = rows, len(rows)
    formula, changing = formula_of(rule, [*members[0], *settings])
    assert formula is not None, f"{rule.__name__} is no formula"
    numbers, blanks = packed_numbers(formula, changing), blanks_of(formula.text)
    launch(
        "optimizers.take_step", members[0][0], chunks, MOST_THREADS, batch, numbers, blanks=blanks
    )
