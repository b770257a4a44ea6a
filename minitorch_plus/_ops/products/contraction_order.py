"""Chooses the order in which to multiply several tensors, two at a time.

An operand is the set of its index labels. Multiplying two costs the product of the sizes of all
the labels that either has; the result keeps those that another operand or the output needs.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

Labels: TypeAlias = frozenset[int]
Pairs: TypeAlias = list[tuple[int, int]]

# The exhaustive search takes 3 ** n steps.
MOST_OPERANDS_TO_SEARCH = 7


def contraction_order(
    operands: Sequence[Iterable[int]], output: Iterable[int], sizes: Mapping[int, int]
) -> Pairs:
    """The pairs to multiply. Operands are numbered from 0, and each product takes the next number.

    The order has the fewest multiplications if there are few operands, and is greedy otherwise.

    Example:
        >>> contraction_order([(0, 1), (1, 2), (2,)], (0,), {0: 9, 1: 9, 2: 9})
        [(1, 2), (0, 3)]
    """
    search = _cheapest if len(operands) <= MOST_OPERANDS_TO_SEARCH else _greedy
    return search([frozenset(labels) for labels in operands], frozenset(output), sizes)


def _volume(labels: Labels, sizes: Mapping[int, int]) -> int:
    return math.prod([sizes[label] for label in labels])


def _cheapest(operands: list[Labels], output: Labels, sizes: Mapping[int, int]) -> Pairs:
    """Tries every way to split every group of operands, written as a bit mask, in two."""
    everything = (1 << len(operands)) - 1

    def labels_in(group: int) -> Labels:
        return frozenset().union(*(labels for i, labels in enumerate(operands) if group >> i & 1))

    groups = range(1, everything + 1)
    kept = {g: labels_in(g) & (output | labels_in(everything ^ g)) for g in groups}
    best: dict[int, tuple[int, int]] = {}  # a group's cost, and the first part of its split
    for group in groups:
        splits = [
            (
                best[part][0] + best[rest][0] + _volume(kept[part] | kept[rest], sizes),
                part,
            )
            for part in range(1, group)
            if part & group == part and part & -part < (rest := group ^ part) & -rest
        ]
        best[group] = min(splits, key=lambda split: (split[0], -split[1]), default=(0, 0))

    pairs: Pairs = []
    _list_pairs(everything, best, len(operands), pairs)
    return pairs


def _list_pairs(group: int, best: dict[int, tuple[int, int]], count: int, pairs: Pairs) -> int:
    """Appends the products that make a group, and returns the number of the last."""
    part = best[group][1]
    if not part:
        return group.bit_length() - 1
    left, right = (_list_pairs(half, best, count, pairs) for half in (part, group ^ part))
    pairs.append((left, right))
    return count + len(pairs) - 1


def _greedy(operands: list[Labels], output: Labels, sizes: Mapping[int, int]) -> Pairs:
    """Always takes the product that frees the most memory, among those with a shared label."""
    waiting = dict(enumerate(operands))

    def product(pair: tuple[int, int]) -> Labels:
        needed = output.union(*(labels for i, labels in waiting.items() if i not in pair))
        return (waiting[pair[0]] | waiting[pair[1]]) & needed

    def growth_then_cost(pair: tuple[int, int]) -> tuple[int, int]:
        growth = _volume(product(pair), sizes) - sum(_volume(waiting[i], sizes) for i in pair)
        return growth, _volume(waiting[pair[0]] | waiting[pair[1]], sizes)

    pairs: Pairs = []
    while len(waiting) > 1:
        every = list(itertools.combinations(waiting, 2))
        linked = [(i, j) for i, j in every if waiting[i] & waiting[j]]
        pair = min(linked or every, key=growth_then_cost)
        waiting[len(operands) + len(pairs)] = product(pair)
        del waiting[pair[0]], waiting[pair[1]]
        pairs.append(pair)
    return pairs
