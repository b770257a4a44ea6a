"""A step to an attribute."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class GetAttrKey:
    """Names an attribute."""

    name: str

    def __str__(self) -> str:
        return f".{self.name}"

    def get(self, parent: Any) -> Any:
        return getattr(parent, self.name)
