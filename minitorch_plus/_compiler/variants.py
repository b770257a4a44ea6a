"""The recipes of one plan."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import HIDDEN, META, PLAIN, Spec
from .._core.strides import may_overlap_itself
from .._dispatch.plans.plan import Plan
from .lowering import has_rule, recipe_for
from .recipe import Recipe

MOST_REMEMBERED = 64
LARGEST = 1 << 31  # bytes
Found = tuple[Recipe, Sequence[int]]


class Variants:
    """A plan fixes all but the values of numbers, and the strides behind hidden layouts.

    Most values give the same tasks, and then share a recipe: to a stretch they are only data.

    Attributes:
        tensors: The positions of those operands.
        possible: False if no values at all would let it be put off.
        refusal: Why the op was last left eager.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan, signature = plan, plan.signature
        self.tensors = [at for at, x in enumerate(signature) if type(x) is Spec]
        self._numbers = [at for at, x in enumerate(signature) if x in (bool, int, float)]
        self._hidden = [at for at in self.tensors if signature[at].form == HIDDEN]
        self._by_values: dict[Any, Found | None] = {}
        self._by_tasks: dict[Any, Recipe] = {}
        self.refusal = self._refusal()
        self.possible = not self.refusal

    def _refusal(self) -> str:
        plan = self.plan
        if not has_rule(plan.op):
            return "it has a kernel of its own"
        specs = [x for x in (*plan.signature, *getattr(plan, "specs", ())) if type(x) is Spec]
        if any(x.device is META or x.flip or x.form not in (PLAIN, HIDDEN) for x in specs):
            return "a tensor is sparse, conjugated or meta"
        if len({x.device for x in specs}) > 1:
            return "its tensors are on different devices"
        if not all(x.size > 0 for x in specs):
            return "a tensor is empty"
        if any(x.span > LARGEST for x in getattr(plan, "specs", ()) if x):
            return "there may be no memory for its result, which should raise at once"
        if len(self.tensors) + len(self._numbers) + plan.signature.count(None) < len(
            plan.signature
        ):
            return "an operand is no real number"
        written = [plan.signature[at] for at in getattr(plan, "writes", ())]
        if any(may_overlap_itself(x.shape, x.strides) for x in written):
            return "elements of its target share memory"
        return ""

    def is_told_by(self, operands: Sequence[Any]) -> bool:
        """Whether numbers that equal these are sure to give the same: 0.0 equals -0.0."""
        return not any(type(x := operands[at]) is float and not x for at in self._numbers)

    def find(self, operands: Sequence[Any]) -> Found | None:
        """The recipe and its numbers, or None if the op must run eagerly."""
        if not self.possible:
            return None
        key = [operands[at] or repr(operands[at]) for at in self._numbers]  # 0.0 is not -0.0
        for at in self._hidden:
            key.append(getattr(operands[at]._data, "strides", None))
        try:
            return self._by_values[tuple(key)]
        except KeyError:
            if len(self._by_values) > MOST_REMEMBERED:
                self._by_values.clear()
        given = list(self.plan.signature)
        for at in self._numbers:
            given[at] = operands[at]
        for at in self._hidden:
            given[at] = given[at].viewed(given[at].shape, operands[at]._data.strides)
        found = self._by_values[tuple(key)] = self._lower(given)
        return found

    def _lower(self, given: Sequence[Any]) -> Found | None:
        try:
            with np.errstate(all="ignore"):
                recipe = recipe_for(self.plan, given)
        except NotImplementedError as reason:
            self.refusal = str(reason)
            return None
        numbers = recipe.numbers
        if self._numbers:
            if len(self._by_tasks) > MOST_REMEMBERED:
                self._by_tasks.clear()
            recipe = self._by_tasks.setdefault((*recipe.tasks, *recipe.shown), recipe)
        return recipe, numbers
