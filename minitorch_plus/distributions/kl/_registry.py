"""Finds the formula for a pair of distributions."""

from __future__ import annotations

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
        if not isinstance(kind, type) or not issubclass(kind, Distribution):
            raise TypeError(f"expected a subclass of Distribution, not {kind!r}")

    def register(formula: Callable[..., Tensor]) -> Callable[..., Tensor]:
        _FORMULAS[type_p, type_q] = formula
        return formula

    return register


def kl_divergence(p: Distribution, q: Distribution) -> Tensor:
    """The mean of ``log p - log q`` under ``p``, by the formula for the nearest base classes."""
    for first in type(p).__mro__:
        for second in type(q).__mro__:
            if formula := _FORMULAS.get((first, second)):
                return formula(p, q)
    raise NotImplementedError(
        f"No KL(p || q) is implemented for p type {type(p).__name__} and q type {type(q).__name__}"
    )
