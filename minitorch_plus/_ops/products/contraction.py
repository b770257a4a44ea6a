"""Sums of products over labelled dimensions, as views and calls to ``matmul``.

A plan is a list of ``(function, slots, *arguments)``. Each step takes the tensors in its slots,
and leaves its result in the first of them.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from operator import methodcaller, mul
from typing import Any, TypeAlias

from ..._core import Shape
from ..._dispatch import Tensor
from .contraction_order import contraction_order
from .matmul import matmul

Term: TypeAlias = tuple[int, ...]  # a label for each dimension
Step: TypeAlias = tuple[Any, int, int | None]


def contract(operands: Sequence[Tensor], terms: tuple[Term, ...], output: Term) -> Tensor:
    """Multiplies the operands, matching dimensions by label, and sums over those not in output."""
    shapes = tuple([operand._spec.shape for operand in operands])
    slots: list[Any] = list(operands)
    for function, slot, other in _plan(terms, output, shapes):
        if other is None:
            slots[slot] = function(slots[slot])
        else:
            slots[slot], slots[other] = function(slots[slot], slots[other]), None
    result: Tensor = slots[slot]
    return result


def _sizes(terms: Sequence[Term], shapes: Sequence[Shape]) -> dict[int, int]:
    sizes: dict[int, int] = {}
    for term, shape in zip(terms, shapes, strict=True):
        own: dict[int, int] = {}
        for label, size in zip(term, shape, strict=True):
            known = sizes.get(label, 1)
            if own.setdefault(label, size) != size or (known != 1 and size not in (1, known)):
                raise RuntimeError(
                    f"dimensions with the same subscript have sizes {known} and {size}, which "
                    f"don't match or broadcast (shapes {[list(shape) for shape in shapes]})"
                )
            sizes[label] = size if known == 1 else known
    return sizes


@functools.lru_cache(maxsize=1024)
def _plan(terms: tuple[Term, ...], output: Term, shapes: tuple[Shape, ...]) -> list[Step]:
    sizes = _sizes(terms, shapes)
    steps: list[Step] = []
    held = {
        slot: _distinct_labels(steps, slot, term, shape, sizes)
        for slot, (term, shape) in enumerate(zip(terms, shapes, strict=True))
    }

    def needed_beyond(*slots: int) -> set[int]:
        return set(output).union(*(labels for slot, labels in held.items() if slot not in slots))

    for slot, labels in held.items():
        needed = needed_beyond(slot)
        if alone := [axis for axis, label in enumerate(labels) if label not in needed]:
            total = (
                methodcaller("sum", alone) if len(terms) == 1 else functools.partial(_sum, alone)
            )
            steps.append((total, slot, None))
            held[slot] = [label for label in labels if label in needed]

    slot_of = list(held)
    for first, second in contraction_order(list(held.values()), output, sizes):
        a, b = slot_of[first], slot_of[second]
        needed = needed_beyond(a, b)
        held[a] = _multiply(steps, a, b, held[a], held.pop(b), needed, sizes)
        slot_of.append(a)
    last = slot_of[-1]
    steps.append((methodcaller("permute", [held[last].index(n) for n in output]), last, None))
    return steps


def _sum(axes: list[int], x: Tensor) -> Tensor:
    return x.sum(axes, dtype=None if x.dtype._name == "bool" else x.dtype)


def _distinct_labels(
    steps: list[Step], slot: int, term: Term, shape: Shape, sizes: dict[int, int]
) -> list[int]:
    """Drops the dimensions that only broadcast, and takes the diagonal where a label repeats."""
    if spread := [axis for axis, label in enumerate(term) if shape[axis] != sizes[label]]:
        steps.append((methodcaller("squeeze", spread), slot, None))
    labels = [label for axis, label in enumerate(term) if axis not in spread]
    for label in term:
        if labels.count(label) > 1:
            first = labels.index(label)
            second = labels.index(label, first + 1)
            steps.append((methodcaller("diagonal", 0, first, second), slot, None))
            del labels[second], labels[first]
            labels.append(label)
    return labels


def _multiply(
    steps: list[Step],
    a: int,
    b: int,
    of_a: list[int],
    of_b: list[int],
    needed: set[int],
    sizes: dict[int, int],
) -> list[int]:
    """Plans the product of two slots, and returns its labels."""
    batch = [label for label in of_a if label in of_b and label in needed]
    summed = [label for label in of_a if label in of_b and label not in needed]
    rows = [label for label in of_a if label not in of_b]
    columns = [label for label in of_b if label not in of_a]

    def reshape(slot: int, have: Sequence[list[int]], want: Sequence[list[int]]) -> None:
        old, new = ([math.prod([sizes[n] for n in g]) for g in groups] for groups in (have, want))
        if old != new:
            steps.append((methodcaller("reshape", new), slot, None))

    def arrange(slot: int, labels: list[int], groups: list[list[int]]) -> None:
        """Gives the slot one dimension for each group of labels."""
        order = [label for group in groups for label in group]
        if order != labels:
            steps.append((methodcaller("permute", [labels.index(n) for n in order]), slot, None))
        reshape(slot, _singly(order), groups)

    if not summed:
        labels = of_a + columns
        arrange(a, of_a, [[n] if n in of_a else [] for n in labels])
        arrange(b, of_b, [[n] if n in of_b else [] for n in labels])
        steps.append((mul, a, b))
        return labels
    arrange(a, of_a, [*_singly(batch), rows, summed])
    arrange(b, of_b, [*_singly(batch), summed, columns])
    steps.append((matmul, a, b))
    reshape(a, [*_singly(batch), rows, columns], _singly(batch + rows + columns))
    return batch + rows + columns


def _singly(labels: list[int]) -> list[list[int]]:
    return [[label] for label in labels]
