"""One op in the tree of all the stretches that a recorder has met."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from .._core import CPU, Spec
from .._core.promise import Promise
from .._dispatch.wrapping import wrap, wrap_hidden
from .recipe import Recipe
from .task import Task


class Step:
    """The path from the root to here is a stretch. To record an op is to follow one branch.

    Attributes:
        following: The next steps, by their recipes and operands. An operand is a promise of an
            earlier step, or the key of an array that the stretch takes in.
        shortcuts: By plan, for the op that last followed with it: the positions of those arrays,
            all the operands, the step, and the numbers of its formulas.
        may_end: The stretch is long, or heavy, enough to ask whether it ends here.
        promise, shown: Those of the op's result, if that is one plain tensor.
        makers: Otherwise, for each result: what makes a tensor with its promise, or None.
        several: They come as a tuple.
        programs: Those for the stretch that ends here, by the buffers that were still wanted.
        earlier: The same of the step before; the recipe; the buffer and the offset for each of its
            buffers, where inputs count down from -1; and the place of its first number.
        count, buffers, numbers: How many ops, and so on, the stretch has so far.
        weight: The sum of its recipes'.
        device: That of all its ops.
    """

    __slots__ = (
        "buffers", "count", "device", "earlier", "following", "makers", "may_end", "numbers",
        "programs", "promise", "several", "shortcuts", "shown", "weight",
    )  # fmt: skip

    may_end: bool
    makers: Sequence[Any]
    several: bool
    shown: Any

    def __init__(self) -> None:
        self.following: dict[tuple[Any, ...], Step] = {}
        self.programs: dict[frozenset[int], Any] = {}
        self.shortcuts: dict[Any, tuple[list[int], list[Any], Step, Sequence[int]]] = {}
        self.promise: Any = None
        self.earlier: Sequence[Any] = ()
        self.device = CPU
        self.count = self.buffers = self.numbers = self.weight = 0

    def follow(self, recorder: Any, recipe: Recipe, wiring: dict[int, Any]) -> Step:
        """The step after this one. ``wiring`` has a promise or a key for each tensor operand."""
        key = recipe, *wiring.values()
        if key not in self.following:
            self.following[key] = self._then(recorder, recipe, wiring)
        return self.following[key]

    def _then(self, recorder: Any, recipe: Recipe, wiring: dict[int, Any]) -> Step:
        step = Step()
        step.device = recipe.device
        places = [
            (x.buffer, x.offset or 0) if type(x) is Promise else (x and x[0], 0)
            for x in map(wiring.get, range(recipe.operands))
        ]
        places += [(self.buffers + k, 0) for k in range(len(recipe.buffers))]
        made: list[tuple[Any, Any]] = [
            (spec and Promise(recorder, self.buffers + k, None, spec.strides), shown)
            for k, (shown, spec) in enumerate(zip(recipe.shown, recipe.buffers, strict=False))
        ]
        if recipe.several or made[0][1].form:
            step.makers = [x and partial(wrap_hidden if x.form else wrap, p, x) for p, x in made]
            step.several = recipe.several
        else:
            step.promise, step.shown = made[0]
        # A chain of tuples, and not of steps, which would be a cycle.
        step.earlier = self.earlier, recipe, tuple(places), self.numbers
        step.count, step.buffers = self.count + 1, self.buffers + len(recipe.buffers)
        step.numbers = self.numbers + len(recipe.numbers)
        step.weight = self.weight + recipe.weight
        return step


def tasks_and_buffers(link: Sequence[Any]) -> tuple[list[Task], list[Spec | None]]:
    """From a step's ``earlier``: the tasks up to there, and the layouts of their buffers."""
    chain = []
    while link:
        link, *own = link
        chain.append(own)
    chain.reverse()
    tasks = [task.placed(places, first) for made, places, first in chain for task in made.tasks]
    return tasks, [spec for made, _, _ in chain for spec in made.buffers]
