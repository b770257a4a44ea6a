"""Transforms that rise everywhere."""

from __future__ import annotations

from typing import Any

from .. import constraints
from ._transform import Transform


class Rising(Transform):
    """A rising function of each element, from the real line unless a subclass says otherwise."""

    domain = constraints.real
    bijective = True

    @property
    def sign(self) -> Any:
        return 1
