"""Kernels over lists of dense arrays, of which one launch takes many."""

from __future__ import annotations

import functools
import math
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..._core import Array, namespace
from ..._core.arrays import address
from ..._core.strides import is_dense
from ..allocation import empty
from ..ir import formula_of
from ..reference.copying import copy
from ..reference.summation import sum_axes
from ..widening import wide
from .launch import MOST_THREADS, Blanks, by_value, launch
from .numbers import packed_numbers
from .rendering import C_TYPES, render

# As in sources/lists.cu.
MOST_TENSORS = 64
CHUNK = 4096
ARRAYS = 5
_MEMBER = struct.Struct(f"{ARRAYS + 2}q")

# An array, and others that lie as it does or have one element: say its gradient and its buffers.
Member = tuple[Array, *tuple[Array | None, ...]]
Kinds = tuple[tuple[Any, bool] | None, ...]


def kinds_of(member: Member) -> Kinds:
    """What one kernel's members share: each array's dtype, and whether it is only a number."""
    return tuple([x if x is None else (x.dtype, x.ndim < member[0].ndim) for x in member])


def update(rule: Callable[..., None], members: Sequence[Member], settings: Sequence[Any]) -> None:
    """Runs the formula ``rule(*member, *settings)`` for members of one kind, on one GPU."""
    formula, changing = formula_of(rule, [*members[0], *settings])
    assert formula is not None, f"{rule.__name__} is no formula"
    numbers, blanks = packed_numbers(formula, changing), _blanks(formula.text, kinds_of(members[0]))
    for batch, chunks in _batches(members):
        launch("lists.update", members[0][0], chunks, MOST_THREADS, batch, numbers, blanks=blanks)


def joint_norm(arrays: Sequence[Array], order: float) -> Any:
    """The norm of all the elements of some arrays of one float dtype, for an order above 0."""
    members = [(x if is_dense(x) else copy(x),) for x in arrays]
    first, batches, start = arrays[0], list(_batches(members)), 0
    totals = empty([sum([chunks for _, chunks in batches])], wide(first.dtype), namespace(first))
    for batch, chunks in batches:
        launch("lists.powers", first, chunks, MOST_THREADS, batch, totals[start:], order)
        start += chunks
    return totals.max() if order == math.inf else sum_axes(totals, (0,), False) ** (1 / order)


def _batches(members: Sequence[Member]) -> Iterator[tuple[Array, int]]:
    """Each launch's ``Batch``, and how many chunks that has."""
    for start in range(0, len(members), MOST_TENSORS):
        rows, chunks = [], 0
        for arrays in members[start : start + MOST_TENSORS]:
            pointers = [0 if array is None else address(array) for array in arrays]
            rows.append(
                _MEMBER.pack(*pointers, *[0] * (ARRAYS - len(arrays)), arrays[0].size, chunks)
            )
            chunks += -(-arrays[0].size // CHUNK)
        table = b"".join(rows).ljust(MOST_TENSORS * _MEMBER.size, b"\0")
        yield by_value(table + struct.pack("q", len(rows))), chunks


@functools.cache
def _blanks(text: str, kinds: Any) -> Blanks:
    def element(at: int) -> str:
        dtype, is_number = kinds[at]
        return f"(({C_TYPES[dtype.name]}*)member.arrays[{at}])[{0 if is_number else 'i'}]"

    return (("steps", render(text, element)),)
