"""Runs a module's backward hooks when gradients cross its border."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any

from ...._ops.exports import zeros
from ...._tensor import Tensor
from ....autograd.grad_mode import is_grad_enabled
from .global_hooks import Hook


class BackwardHooks:
    """One call's hooks. Inputs and outputs each pass through one node that gathers gradients."""

    def __init__(self, module: object, before: list[Hook], after: list[Hook]) -> None:
        self.module, self.before, self.after = module, before, after
        self.grad_output: tuple[Any, ...] | None = None
        self.input_kinds: list[Any] = []
        self.inputs_watched = False

    def watch_inputs(self, args: tuple[Any, ...]) -> tuple[Any, ...]:
        """The arguments to give to ``forward``."""
        watched = _watch(args, self._leave)
        self.inputs_watched = watched is not args
        self.input_kinds = [
            (x.shape, x.dtype, x.device) if self.inputs_watched and isinstance(x, Tensor) else None
            for x in args
        ]
        return watched

    def watch_outputs(self, result: Any) -> Any:
        """The result to give to the caller."""
        if isinstance(result, tuple):
            return _watch(result, self._arrive)
        if not isinstance(result, Tensor):
            warnings.warn(
                "For backward hooks to be called, module output should be a Tensor or a tuple "
                f"of Tensors but received {type(result)}",
                stacklevel=4,
            )
        return _watch((result,), self._arrive)[0]

    def _arrive(self, grads: tuple[Any, ...]) -> tuple[Any, ...]:
        for hook in self.before:
            grads = replaced(grads, hook(self.module, grads))
        self.grad_output = grads
        if not self.inputs_watched:
            if any(grad is not None for grad in self._leave((None,) * len(self.input_kinds))):
                raise RuntimeError("a backward hook gave a gradient to an input that needs none")
        return grads

    def _leave(self, grads: tuple[Any, ...]) -> tuple[Any, ...]:
        grad_output, self.grad_output = self.grad_output, None
        grads = tuple(  # as in PyTorch, a tensor that no gradient reached shows zeros
            zeros(kind[0], dtype=kind[1], device=kind[2]) if grad is None and kind else grad
            for grad, kind in zip(grads, self.input_kinds, strict=True)
        )
        for hook in self.after if grad_output is not None else ():
            grads = replaced(grads, hook(self.module, grads, grad_output))
        return grads


def _watch(values: tuple[Any, ...], on_gradients: Callable[..., Any]) -> tuple[Any, ...]:
    """The values, such that backward passes all their gradients through one function."""
    places = [i for i, v in enumerate(values) if isinstance(v, Tensor) and v.requires_grad]
    if not places or not is_grad_enabled():
        return values
    from ._border import Border

    blanks = (None,) * len(values)

    def relay(grads: Sequence[Any]) -> tuple[Any, ...]:
        changed = on_gradients(tuple(_with(blanks, places, grads)))
        return tuple(changed[place] for place in places)

    watched = _with(values, places, Border.apply(relay, *(values[place] for place in places)))
    return type(values)(*watched) if hasattr(values, "_fields") else tuple(watched)


def _with(values: Sequence[Any], places: Sequence[int], new: Sequence[Any]) -> list[Any]:
    replacements = dict(zip(places, new, strict=True))
    return [replacements.get(place, value) for place, value in enumerate(values)]


def replaced(old: tuple[Any, ...], new: Sequence[Any] | None) -> tuple[Any, ...]:
    """What a hook returned, or the old gradients if that is None."""
    if new is not None and len(new) != len(old):
        raise RuntimeError(
            f"Backward hook returned an invalid number of gradients: {len(new)} for {len(old)}"
        )
    return old if new is None else tuple(new)
