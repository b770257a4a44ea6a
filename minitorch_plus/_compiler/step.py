"""One op in the tree of all the stretches that a recorder has met."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._core import Spec
from .._core.promise import Promise
from .recipe import Recipe
from .task import Task


class Step:
    """The path from the root to here is a stretch. To record an op is to follow one branch.

    Attributes:
        following: The next steps, by their recipes and operands. An operand is a promise of an
            earlier step, or the number of an array that the stretch takes in.
        results: The promise and the spec of each result that is not absent.
        programs: Those for the stretch that ends here, by the buffers that were still wanted.
        earlier: The same of the step before; the recipe; the buffer and the offset for each of its
            buffers, where inputs count down from -1; and the place of its first number.
        count, buffers, numbers: How many ops, buffers and numbers the stretch has so far.
        weight: The bytes that its products have made.
    """

    def __init__(self) -> None:
        self.following: dict[tuple[Any, ...], Step] = {}
        self.programs: dict[frozenset[int], Any] = {}
        self.results: list[tuple[Promise, Spec] | None] = []
        self.earlier: Sequence[Any] = ()
        self.count = self.buffers = self.numbers = self.weight = 0

    def then(self, recorder: Any, recipe: Recipe, operands: Sequence[Any]) -> Step:
        """A new step after this one. An operand that is no tensor is None."""
        step = Step()
        places = [
            (x.buffer, x.offset or 0) if type(x) is Promise else None if x is None else (~x, 0)
            for x in operands
        ]
        places += [(self.buffers + k, 0) for k in range(len(recipe.buffers))]
        for k, (shown, spec) in enumerate(zip(recipe.shown, recipe.buffers, strict=False)):
            promise = spec and Promise(recorder, self.buffers + k, None, spec.strides)
            step.results.append((promise, shown) if promise and shown else None)
        # A chain of tuples, and not of steps, which would be a cycle.
        step.earlier = self.earlier, recipe, places, self.numbers
        step.count, step.buffers = self.count + 1, self.buffers + len(recipe.buffers)
        step.numbers = self.numbers + len(recipe.numbers)
        calls = any(task.jobs for task in recipe.tasks)
        step.weight = self.weight + calls * sum(spec.span for spec in recipe.buffers if spec)
        return step

    def stretch(self) -> tuple[list[Task], list[Spec | None]]:
        """The tasks up to here, and the layouts of the buffers that they make."""
        chain, link = [], self.earlier
        while link:
            link, *own = link
            chain.append(own)
        chain.reverse()
        tasks = [task.placed(places, first) for made, places, first in chain for task in made.tasks]
        return tasks, [spec for made, _, _ in chain for spec in made.buffers]
