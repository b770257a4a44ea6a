"""An optimizer's step in one pass over the parameter, its gradient and its state."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core import Array
from .elementwise import run_formula


def apply_rule(
    param: Array, rule: Callable[..., None], others: Sequence[Any], settings: Sequence[Any]
) -> Any:
    return None if run_formula(rule, [param, *others, *settings]) else NotImplemented
