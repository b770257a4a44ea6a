"""A condition on the sizes, under which a trace is right."""

from __future__ import annotations

from typing import NamedTuple

from .expression import Expression


class Guard(NamedTuple):
    """What some code found out about the sizes, and may have acted on.

    Attributes:
        action: The op or the line of the model that asked.
        layer: The last line of a message, which names the layer.
        is_models: The model's own code asked, and not the body of an op.
        fixes: It took the size as a plain number, as ``range`` does.
    """

    condition: Expression
    action: str
    layer: str
    is_models: bool
    fixes: bool

    def __str__(self) -> str:
        asked = "takes a size as a plain number, and so needs" if self.fixes else "relies on"
        return f"{self.action} {asked} {self.condition.text()}{self.layer}"

    @property
    def declines_shortcut(self) -> bool:
        """An op's special case, as for a size of 1, did not apply. Its general way suits all."""
        return self.condition.op == "ne" and not self.is_models
