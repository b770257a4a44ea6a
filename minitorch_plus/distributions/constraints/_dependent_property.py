"""A constraint that each instance computes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core.naming import known_as
from ._dependent import Dependent


@known_as("distributions.constraints._DependentProperty")
class DependentProperty(property, Dependent):
    """A property on an instance, and a ``dependent`` constraint on its class."""

    def __init__(self, fn: Callable[[Any], Any] | None = None, **settings: Any) -> None:
        property.__init__(self, fn)
        Dependent.__init__(self, **settings)

    def __call__(self, fn: Callable[[Any], Any]) -> DependentProperty:  # type: ignore[override]
        return DependentProperty(fn, is_discrete=self._is_discrete, event_dim=self._event_dim)
