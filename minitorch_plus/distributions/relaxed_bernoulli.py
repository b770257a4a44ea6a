"""A smooth stand-in for the Bernoulli distribution."""

from __future__ import annotations

from typing import Any, ClassVar

from . import constraints
from ._logit_relaxed_bernoulli import LogitRelaxedBernoulli
from ._relaxed import Relaxed
from ._shapes import Number
from .transforms import SigmoidTransform


class RelaxedBernoulli(Relaxed):
    """Values in (0, 1) that come closer to ``Bernoulli`` draws as ``temperature`` falls."""

    arg_constraints: ClassVar = LogitRelaxedBernoulli.arg_constraints
    support = constraints.unit_interval

    def __init__(
        self,
        temperature: Number,
        probs: Number | None = None,
        logits: Number | None = None,
        validate_args: bool | None = None,
    ) -> None:
        base = LogitRelaxedBernoulli(temperature, probs, logits, validate_args)
        super().__init__(base, SigmoidTransform(), validate_args)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "base_dist" not in state:  # as version 0.1 saved it
            given = {"logits" if state["_is_logits"] else "probs": state["_param"]}
            RelaxedBernoulli.__init__(self, state["temperature"], **given)
