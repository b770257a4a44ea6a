"""The steps of a kernel or of a backward pass, made to run again on other arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from operator import itemgetter, methodcaller
from types import CodeType, FunctionType
from typing import Any
from weakref import ref

import numpy as np

from .._core.strides import extent, is_dense, memory_order
from .steps import Step

CALL_BYTES = 1 << 11
_SEVERAL = tuple, list


class Script:
    """A straight line of calls, whose values have *slots*: first the operands, then each result.

    Constants count down from -1. Arrays are known by identity, for as long as they live. Any other
    array must lie within one of those, and is then laid over it again at each run.

    Args:
        operands: None stands for a constant.
        pinned: Operands that overlap will always do so in just this way.
        posts: Its launches may still be pending when it returns.

    Attributes:
        unused: The slots of the operands and new arrays that no step has taken.
        is_whole: False once the steps are known not to be the whole story.
    """

    def __init__(self, operands: Sequence[Any], pinned: bool = False, posts: bool = False) -> None:
        self.posts = posts
        self.first_result, self.pinned, self.is_whole = len(operands), pinned, True
        self.slots: dict[int, int] = {}
        self.constants: list[Any] = []
        self.calls: list[tuple[Callable[..., Any], list[int]]] = []
        self._blocks: dict[int, tuple[Any, ...]] = {}  # by slot: the memory, and its layout
        self._watches: list[ref[Any]] = []
        for at, x in {id(x): (at, x) for at, x in enumerate(operands) if x is not None}.values():
            self._know(x, at)
        self.unused = set(self.slots.values())

    @property
    def nbytes(self) -> int:
        """Its size, roughly, with the tables that it keeps alive."""
        tables = [x.nbytes for x in self.constants if type(x) is np.ndarray]
        return sum(tables) + CALL_BYTES * len(self.calls)

    def append(self, step: Step | None) -> None:
        """Adds a step, which may give a list of arrays. It can serve as a thread's log."""
        if step is None or not self.is_whole:
            self.is_whole = False
            return
        function, arguments, result = step
        if hasattr(function, "direct"):  # a launch
            function = function.direct(self.posts)
        slot = self._call(function, *map(self._slot, arguments))
        if type(result) is list:
            for at, x in enumerate(result):
                self._know(x, self._call(itemgetter(at), slot))
        elif result is not None and id(result) not in self.slots:
            self._know(result, slot)
            if not arguments:  # it allocates
                self.unused.add(slot)

    def giving(self, found: Any) -> Callable[[Iterable[Any]], Any] | None:
        """The function of the operands whose result stands where ``found`` does, if there is one.

        It is written as Python, with a line for each call. It drops a value after its last use.
        """
        several = type(found) in _SEVERAL
        last = [self._slot(x) for x in found] if several else [self._slot(found)]
        if not self.is_whole:
            return None
        lines, needed = [f"return {_names(last) if several else _name(last[0])}"], set(last)
        for turn, (_, slots) in reversed(list(enumerate(self.calls))):
            if dying := [slot for slot in set(slots) - needed if slot >= 0]:
                lines.append(f"del {_names(dying)}")
            lines.append(f"v{self.first_result + turn} = f{turn}{_names(slots)}")
            needed.update(slots)
        lines += f"{_names(range(self.first_result))} = operands", "def run(operands):"
        scope = {f"f{turn}": function for turn, (function, _) in enumerate(self.calls)}
        scope |= {f"c{at}": constant for at, constant in enumerate(self.constants, 1)}
        body = _compiled("\n ".join(reversed(lines)))
        return FunctionType(body.replace(), scope)  # Python tunes a copy of the code to one scope

    def _call(self, function: Callable[..., Any], *slots: int) -> int:
        self.unused.difference_update(slots)
        self.calls.append((function, list(slots)))
        return self.first_result + len(self.calls) - 1

    def _know(self, x: Any, slot: int, is_block: bool = True) -> None:
        self.slots[id(x)] = slot
        if type(x) is not np.ndarray:
            return
        self._watches.append(ref(x, partial(self.slots.pop, id(x))))
        if is_block:
            order = None if not is_dense(x) else () if x.flags.c_contiguous else memory_order(x)
            self._blocks[slot] = extent(x), (x.shape, x.strides, x.itemsize), order
            owner = x.base if type(x.base) is np.ndarray else x
            self._watches.append(ref(owner, partial(self._blocks.pop, slot)))

    def _slot(self, x: Any) -> int:
        if id(x) in self.slots:
            return self.slots[id(x)]
        if type(x) is np.ndarray and (x.base is not None or x.flags.writeable):
            self._know(x, slot := self._view(x), False)
            return slot
        self.is_whole &= not isinstance(x, np.generic)  # which was computed in between the steps
        self.constants.append(x)
        return -len(self.constants)

    def _view(self, x: Any) -> int:
        spot, layout = extent(x), (x.shape, x.strides, x.itemsize)
        holders = [
            (slot, spot.start - block.start, own, order)
            for slot, (block, own, order) in self._blocks.copy().items()
            if block.start <= spot.start < spot.stop <= block.stop
        ]
        is_certain = self.pinned or len(holders) == 1
        for slot, offset, own, order in reversed(holders) if is_certain else ():
            if own == layout:
                return self._call(methodcaller("view", x.dtype), slot)
            if order is None and not offset and (axes := _permutation(own, layout)):
                return self._call(methodcaller("view", x.dtype), self._turned(slot, axes))
            if order is not None:  # NumPy lays arrays only over dense ones
                slot = self._turned(slot, order) if order else slot
                shape, dtype, *place = map(self._slot, (x.shape, x.dtype, offset, x.strides))
                return self._call(np.ndarray, shape, dtype, slot, *place)
        self.is_whole = False  # it was made in between the steps, or the operands overlap
        return 0

    def _turned(self, slot: int, axes: Sequence[int]) -> int:
        return self._call(methodcaller("transpose", axes), slot)


def _permutation(own: tuple[Any, ...], wanted: tuple[Any, ...]) -> list[int] | None:
    """The axes that turn one layout into another, if any do."""
    have, want = (list(zip(*layout[:2], strict=True)) for layout in (own, wanted))
    fits = own[2] == wanted[2] and sorted(have) == sorted(want) and len(set(have)) == len(have)
    return [have.index(dim) for dim in want] if fits else None


def _name(slot: int) -> str:
    return f"v{slot}" if slot >= 0 else f"c{-slot}"


def _names(slots: Iterable[int]) -> str:
    return f"({''.join([f'{_name(slot)}, ' for slot in slots])})"


@lru_cache(maxsize=256)
def _compiled(source: str) -> CodeType:
    """The code of the one function that the source defines."""
    body: CodeType = compile(source, "<script>", "exec").co_consts[0]
    return body
