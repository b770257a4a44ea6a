"""The ops that are put off just now."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from operator import call, is_not
from typing import Any
from weakref import ref

from numpy import ndarray

from .._core import CPU, Array, Shape
from .._core.exposure import exposed, is_array, owner_of
from .._core.promise import Promise
from .._core.released_memory import ReleasedMemory
from .._dispatch import Tensor
from .._dispatch.wrapping import wrap
from .._kernels.steps import logged
from .gpu_program import GpuProgram
from .program import Program
from .step import Step

_is_something = partial(is_not, None)


class Stretch:
    """Its ``last`` step tells what they do. The rest is what they do it to, this time.

    Attributes:
        numbers: Those of its formulas, as 64-bit words.
        keys: Each input's buffer and strides, by the array's id. The buffers count down from -1.
        holders: The tensors that were given promises.
        stream: On a GPU, the one that was current when it began.
    """

    def __init__(self, root: Step) -> None:
        self.last = root
        self.numbers: list[int] = []
        self.keys: dict[int, tuple[int, Shape]] = {}
        self.holders: list[ref[Tensor]] = []
        self.stream: Any = None
        self._inputs: list[Array] = []
        self._read: dict[int, int] = {}  # how many inputs lie in each block of memory
        self._written: set[int] = set()  # of those blocks

    def admit(self, array: Array) -> tuple[int, Shape] | None:
        """A new input's key; or None if it is exposed, or may overlap one that is written to."""
        if type(array) is ndarray and type(array.base) is not ndarray:  # worth saving the calls
            block = id(array)
        elif is_array(array):
            block = id(owner_of(array))
        else:
            return None
        if block in exposed or block in self._written:
            return None
        self._read[block] = self._read.get(block, 0) + 1
        self._inputs.append(array)
        key = self.keys[id(array)] = -len(self._inputs), array.strides
        return key

    def claim(self, target: Any) -> bool:
        """Whether it can keep writes to this in order: only if it meets the block as one array."""
        if type(target) is not Promise:
            if self._read[block := block_of(target)] > 1:
                return False
            self._written.add(block)
        return True

    def touches(self, data: Any, writing: bool) -> bool:
        """Whether it must run before an array is read, or written to."""
        blocks = self._read if writing else self._written
        # A dense tensor may hold the values of a sparse one.
        return bool(blocks) and (not is_array(data) or block_of(data) in blocks)

    def take(self, step: Step, numbers: Sequence[int]) -> Any:
        """Adds a step, and gives a tensor, or a tuple of them, with the promises of its results."""
        self.last = step
        self.numbers += numbers
        if step.promise:
            self.holders.append(ref(result := wrap(step.promise, step.shown)))
            return result
        results = tuple([make and make() for make in step.makers])
        self.holders += map(ref, filter(_is_something, results))
        return results if step.several else results[0]

    def run(self) -> Program:
        """Gives their arrays to the tensors that still hold promises. No others are worked out."""
        alive: Any = filter(_is_something, map(call, self.holders))
        holders, last = [x for x in alive if type(x._data) is Promise], self.last
        try:
            wanted = frozenset([x._data.buffer for x in holders])
            if (program := last.programs.get(wanted)) is None:
                kind = Program if last.device is CPU else GpuProgram
                program = last.programs[wanted] = kind(last, wanted)
            made = logged(partial(program.run, self.numbers, self.stream), *self._inputs)
            _deliver(dict(zip(program.wanted, made, strict=True)), holders)
        except BaseException as error:  # no memory, or Ctrl-C
            _abandon(holders, f"this tensor has no values, since {error!r} stopped compiled code")
            raise
        return program


def block_of(data: Any) -> int:
    """A number for the memory that an array or a promise lies in."""
    return ~data.buffer if type(data) is Promise else id(owner_of(data))


def is_ours(data: Any) -> bool:
    """Whether nothing can reach what a tensor holds but through ``bind`` and the actions."""
    return type(data) is Promise or (is_array(data) and block_of(data) not in exposed)


def _deliver(buffers: dict[int, Array], holders: Sequence[Any]) -> None:
    views: dict[Promise, Array] = {}  # tensors that shared a promise go on to share an array
    for x in holders:
        promise, storage = x._data, x._storage
        array = buffers[promise.buffer]
        if storage is not None:
            storage.array = array
            if promise.offset is not None:
                array = views.setdefault(promise, storage.view(x._spec, promise.offset))
        x._data = array


def _abandon(holders: Sequence[Any], reason: str) -> None:
    for x in holders:
        if type(x._data) is Promise:
            x._data = ReleasedMemory(reason)
            if x._storage is not None:
                x._storage.array = x._data
