"""Finds the formula for a pair of distributions."""

from __future__ import annotations

import itertools
import warnings
from collections.abc import Callable
from typing import Any

from ..._tensor import Tensor
from ..distribution import Distribution

_FORMULAS: dict[tuple[type, type], Callable[[Any, Any], Tensor]] = {}


def register_kl(
    type_p: type, type_q: type
) -> Callable[[Callable[..., Tensor]], Callable[..., Tensor]]:
    """Decorates the function that ``kl_divergence`` uses for two classes and their subclasses."""
    for kind in type_p, type_q:
        if not isinstance(kind, type):  # a mixin will do
            raise TypeError(f"expected a class of distributions, not {kind!r}")

    def register(formula: Callable[..., Tensor]) -> Callable[..., Tensor]:
        _FORMULAS[type_p, type_q] = formula
        return formula

    return register


def kl_divergence(p: Distribution, q: Distribution) -> Tensor:
    """The mean of ``log p - log q`` under ``p``, by the formula for the nearest base classes."""
    firsts, seconds = type(p).__mro__, type(q).__mro__
    pairs = [pair for pair in itertools.product(firsts, seconds) if pair in _FORMULAS]
    if not pairs:
        raise no_formula(p, q)
    by_p, by_q = pairs[0], min(pairs, key=lambda pair: seconds.index(pair[1]))
    if _FORMULAS[by_p] is not _FORMULAS[by_q]:
        advice = f"register_kl({by_p[0].__name__}, {by_q[1].__name__})"
        warnings.warn(f"Ambiguous kl_divergence: settle it with {advice}", RuntimeWarning, 2)
    return _FORMULAS[by_p](p, q)


def no_formula(p: Distribution, q: Distribution) -> NotImplementedError:
    """The error for a pair that has none."""
    return NotImplementedError(
        f"No KL(p || q) is implemented for p type {type(p).__name__} and q type {type(q).__name__}"
    )
