"""The user's hooks on one node of the graph."""

from __future__ import annotations

import weakref
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..wrapping import is_tensor

if TYPE_CHECKING:
    from ..._tensor import Tensor
    from .removable_handle import HookTable


class NodeHooks:
    """Hooks in the order in which they run. ``on_tensor`` and ``retained`` are by output."""

    def __init__(self) -> None:
        self.on_tensor: defaultdict[int, HookTable] = defaultdict(OrderedDict)
        self.retained: dict[int, weakref.ref[Tensor]] = {}
        self.before: HookTable = OrderedDict()
        self.after: HookTable = OrderedDict()
        self.after_accumulation: HookTable = OrderedDict()

    def run_on_tensors(self, grads: list[Any]) -> None:
        """Lets each output's hooks replace its gradient, then serves ``retain_grad``."""
        for index, table in list(self.on_tensor.items()):
            for hook in list(table.values()) if grads[index] is not None else ():
                if (changed := hook(grads[index])) is not None:
                    grads[index] = _checked(changed, grads[index])
        for index, reference in self.retained.items():
            if (tensor := reference()) is not None and (grad := grads[index]) is not None:
                tensor._grad = grad.clone() if tensor._grad is None else tensor._grad + grad

    def run_before(self, grads: Sequence[Any]) -> Sequence[Any]:
        """Lets hooks replace the gradients that enter the node."""
        for hook in list(self.before.values()):
            grads = _replaced(grads, hook(tuple(grads)))
        return grads

    def run_after(self, results: Sequence[Any], grads: Sequence[Any]) -> Sequence[Any]:
        """Lets hooks replace the gradients that leave the node."""
        for hook in list(self.after.values()):
            results = _replaced(results, hook(tuple(results), tuple(grads)))
        return results


def _replaced(old: Sequence[Any], new: Sequence[Any] | None) -> Sequence[Any]:
    if new is None:
        return old
    if len(new) != len(old):
        raise RuntimeError(f"a hook returned {len(new)} gradients in place of {len(old)}")
    return [a if a is None or b is None else _checked(a, b) for a, b in zip(new, old, strict=True)]


def _checked(new: object, old: Tensor) -> Tensor:
    if not is_tensor(new):
        raise TypeError(f"a hook must return a Tensor or None, not {type(new).__name__}")
    if (new.shape, new.dtype) != (old.shape, old.dtype):
        raise RuntimeError(
            f"a hook changed a gradient from {old.dtype} {list(old.shape)} "
            f"to {new.dtype} {list(new.shape)}"
        )
    return new
