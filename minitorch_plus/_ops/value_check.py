"""Checks of values, which meta tensors pass and recordings repeat."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._dispatch import Batch, Kernel, Primitive, bind, bind_several, is_tensor


class ValueCheck(Primitive):
    """It has no results: its kernel raises, or does nothing."""

    check: Callable[..., object]
    differentiable = False

    def infer(self, *operands: Any) -> tuple[()]:
        return ()

    def kernel(self, *operands: Any) -> Kernel:
        return self.check

    def batch(self, batch: Batch) -> Any:
        """If the batch fails as a whole, the loop finds the example and its error."""
        if sum(map(is_tensor, batch.operands)) > 1:
            return NotImplemented
        try:
            return bind(self, *batch.operands)
        except (RuntimeError, IndexError, ValueError):
            return NotImplemented


def check_values(check: Callable[..., object], *operands: Any) -> None:
    """Calls a module's function, and never a closure, with an array for each tensor."""
    bind_several(ValueCheck(check), *operands)
