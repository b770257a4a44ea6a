"""A smooth stand-in for one-hot draws."""

from __future__ import annotations

from typing import Any, ClassVar

from .._tensor import Tensor
from . import constraints
from ._exp_relaxed_categorical import ExpRelaxedCategorical
from ._relaxed import Relaxed
from ._shapes import Number
from .transforms import ExpTransform


class RelaxedOneHotCategorical(Relaxed):
    """Gumbel-softmax vectors, which come closer to one-hot draws as ``temperature`` falls."""

    arg_constraints: ClassVar = ExpRelaxedCategorical.arg_constraints
    support = constraints.simplex

    def __init__(
        self,
        temperature: Number,
        probs: Tensor | None = None,
        logits: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        base = ExpRelaxedCategorical(temperature, probs, logits, validate_args)
        super().__init__(base, ExpTransform(), validate_args)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "base_dist" not in state:  # as version 0.1 saved it
            logits = state["_categorical"].logits
            RelaxedOneHotCategorical.__init__(self, state["temperature"], logits=logits)
