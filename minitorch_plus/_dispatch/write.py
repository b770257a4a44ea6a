"""The base of primitives that change their operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from .primitive import Primitive


class Write(Primitive):
    """Its kernel writes to operands' arrays, and its result is the first one that it ``writes``.

    That tensor gets this op as its history; ``vjp`` can't have its old value. ``infer`` only
    checks. For a sparse target, ``forward_sparse`` returns the new contents.

    Attributes:
        writes: The positions of the operands that change, if they are not None.
        guarded: False if the target is always private memory, which no write can spoil.
        versioned: If False, backward won't notice that a saved tensor was changed by this.
    """

    writes: ClassVar[Sequence[int]] = (0,)
    guarded: ClassVar[bool] = True
    versioned: ClassVar[bool] = True

    def infer(self, *args: Any, **kwargs: Any) -> Any:
        return None

    def is_uniform(self) -> bool:
        """Whether every element gets the same value, so that they may share memory."""
        return False
