"""The context of a value that belongs to a tree's structure."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class ConstantNode:
    """Holds an instance of a class that was given to ``register_constant``."""

    value: Any
