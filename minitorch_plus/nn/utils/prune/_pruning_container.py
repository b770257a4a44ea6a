"""The record of a parameter that was pruned several times."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...._tensor import Tensor
from ._base_pruning_method import BasePruningMethod
from ._choosing import other_dims


class PruningContainer(BasePruningMethod):
    """A sequence of the methods that pruned one parameter, oldest first."""

    def __init__(self, *args: BasePruningMethod) -> None:
        self._pruning_methods: tuple[BasePruningMethod, ...] = ()
        if args and hasattr(args[0], "_tensor_name"):
            self._tensor_name = args[0]._tensor_name
        for method in args:
            self.add_pruning_method(method)

    def add_pruning_method(self, method: BasePruningMethod) -> None:
        """Appends a method, or those of another container, for the same parameter."""
        if not isinstance(method, BasePruningMethod):
            raise TypeError(f"{type(method)} is not a subclass of BasePruningMethod")
        ours, theirs = (getattr(each, "_tensor_name", None) for each in (self, method))
        if ours != theirs:
            raise ValueError(f"a container for {ours!r} can't hold a method for {theirs!r}")
        self._pruning_methods += (*method,) if isinstance(method, PruningContainer) else (method,)

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        """Lets the newest method prune what ``default_mask``, from the earlier ones, has left."""
        method, mask = self[-1], default_mask.to(t.dtype, copy=True)
        left = _what_is_left(method, mask)
        mask[left] = method.compute_mask(t[left], default_mask=default_mask[left]).to(mask.dtype)
        return mask

    def __len__(self) -> int:
        return len(self._pruning_methods)

    def __iter__(self) -> Iterator[BasePruningMethod]:
        return iter(self._pruning_methods)

    def __getitem__(self, index: int) -> BasePruningMethod:
        return self._pruning_methods[index]


def _what_is_left(method: Any, mask: Tensor) -> Any:
    """The index of the part of a tensor that a method is to see."""
    match method.PRUNING_TYPE:
        case "unstructured":
            return mask == 1
        case "structured":
            alive = mask.sum(other_dims(mask, method.dim)) != 0
            return *[slice(None)] * (method.dim % mask.ndim), alive
        case "global":
            return ...
    raise ValueError(
        f"PRUNING_TYPE must be unstructured, structured or global, not {method.PRUNING_TYPE!r}"
    )
