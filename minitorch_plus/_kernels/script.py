"""The steps of a kernel, made to run again on other operands of the same layouts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter, methodcaller
from typing import Any

import numpy as np

from .._core.arrays import address
from .._core.strides import is_dense, memory_order, span
from .allocation import empty
from .buffer_pool import SMALLEST


class Script:
    """A straight line of calls, whose values have *slots*: first the operands, then each result.

    Constants count down from -1. ``LookupError`` means that the steps are not the whole story.
    """

    def __init__(self, operands: Sequence[Any]) -> None:
        self.first_result = len(operands)
        self.slots = {id(x): at for at, x in enumerate(operands) if x is not None}
        self.blocks = {id(x): x for x in operands if type(x) is np.ndarray}  # views lie in these
        self.unused = set(self.slots.values())
        self.constants: list[Any] = []
        self.calls: list[tuple[Callable[..., Any], list[int]]] = []

    @property
    def nbytes(self) -> int:
        """The size of the tables that it keeps alive."""
        return sum(x.nbytes for x in self.constants if type(x) is np.ndarray)

    def add(self, function: Callable[..., Any], arguments: Sequence[Any], result: Any) -> None:
        """Appends a step. The caller keeps its arrays alive, since they are known by identity."""
        allocates = function is empty
        if allocates and result.nbytes < SMALLEST:
            function = np.empty
        slot = self._call(function, *map(self._slot, arguments))
        if result is not None and id(result) not in self.slots:
            self.slots[id(result)], self.blocks[id(result)] = slot, result
            if allocates:
                self.unused.add(slot)

    def giving(self, found: Any) -> Callable[..., Any]:
        """The function of the operands, whose result stands where ``found`` does."""
        if self.unused:
            raise LookupError("no step read an operand, or wrote a result")
        several = type(found) in (tuple, list)
        last = [self._slot(x) for x in found] if several else [self._slot(found)]
        constants = self.constants[::-1]

        def picker(slots: list[int]) -> Any:
            places = [slot + len(constants) for slot in slots]
            return itemgetter(*places if len(places) > 1 else [slice(places[0], places[0] + 1)])

        calls = [(function, picker(slots)) for function, slots in self.calls]
        result = picker(last) if several else itemgetter(last[0] + len(constants))

        def run(operands: Sequence[Any]) -> Any:
            values = [*constants, *operands]
            for function, pick in calls:
                values.append(function(*pick(values)))
            return result(values)

        return run

    def _call(self, function: Callable[..., Any], *slots: int) -> int:
        self.unused.difference_update(slots)
        self.calls.append((function, list(slots)))
        return self.first_result + len(self.calls) - 1

    def _slot(self, x: Any) -> int:
        if id(x) in self.slots:
            return self.slots[id(x)]
        if isinstance(x, np.generic):
            raise LookupError("a number was computed in between the steps")
        if type(x) is np.ndarray and (x.base is not None or x.flags.writeable):
            self.slots[id(x)] = self._view(x)
            return self.slots[id(x)]
        self.constants.append(x)
        return -len(self.constants)

    def _view(self, x: Any) -> int:
        holders = [block for block in self.blocks.values() if _lies_in(x, block)]
        if len(holders) != 1:
            raise LookupError("an array was made in between the steps, or the operands overlap")
        (block,) = holders
        slot, offset = self.slots[id(block)], address(x) - address(block)
        if (x.shape, x.strides, x.itemsize) == (block.shape, block.strides, block.itemsize):
            return self._call(methodcaller("view", x.dtype), slot)
        if not is_dense(block):
            raise LookupError("NumPy lays arrays only over dense ones")
        if not block.flags.c_contiguous:
            slot = self._call(methodcaller("transpose", memory_order(block)), slot)
        shape, dtype, *place = map(self._slot, (x.shape, x.dtype, offset, x.strides))
        return self._call(np.ndarray, shape, dtype, slot, *place)


def _lies_in(x: Any, block: Any) -> bool:
    size, room = (span(a.shape, a.strides, a.itemsize) for a in (x, block))
    return 0 <= address(x) - address(block) <= room - size and size > 0
