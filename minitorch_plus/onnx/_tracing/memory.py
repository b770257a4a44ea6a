"""What a tensor and its views hold, as a trace goes on."""

from __future__ import annotations

from dataclasses import dataclass

from ..._tensor import Tensor
from .._graph.value import Value


@dataclass(eq=False)
class Memory:
    """A graph has no memory, so a write gives this another value.

    Attributes:
        base: The tensor that covers all of it.
        value: What it holds, or None while that is the real contents of ``base``.
        is_own: The trace made it, and may really write to it.
    """

    base: Tensor
    value: Value | None
    is_own: bool = True
