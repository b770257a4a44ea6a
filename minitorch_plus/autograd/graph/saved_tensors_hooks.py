"""Chooses the form in which tensors wait for backward."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core import state
from ..._dispatch import Tensor


class saved_tensors_hooks:
    """A context in which each tensor that an op saves is replaced by ``pack_hook(tensor)``.

    Backward gets it back from ``unpack_hook(packed)``, which it may call more than once. Writes to
    a packed tensor go unnoticed. Only the innermost pair of hooks is used.

    Example:
        >>> x = torch.tensor([3.0], requires_grad=True)
        >>> with torch.autograd.graph.saved_tensors_hooks(torch.Tensor.half, torch.Tensor.float):
        ...     y = x * x
        >>> torch.autograd.grad(y, x)
        (tensor([6.]),)
    """

    def __init__(
        self, pack_hook: Callable[[Tensor], Any], unpack_hook: Callable[[Any], Tensor]
    ) -> None:
        self.pack_hook, self.unpack_hook = pack_hook, unpack_hook
        self._outer: list[Any] = []

    def __enter__(self) -> None:
        if state.hooks_refusal is not None:
            raise RuntimeError(state.hooks_refusal)
        self._outer.append(state.saved_tensor_hooks)
        state.saved_tensor_hooks = self.pack_hook, self.unpack_hook

    def __exit__(self, *exception: object) -> None:
        state.saved_tensor_hooks = self._outer.pop()
