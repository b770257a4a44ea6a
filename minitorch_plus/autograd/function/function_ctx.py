"""What a custom function's ``forward`` leaves for its ``backward``."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any

from ..._dispatch import is_tensor

if TYPE_CHECKING:
    from ..._tensor import Tensor
    from ._function_node import FunctionNode


class FunctionCtx:
    """The ``ctx`` of a ``Function``. Anything but a tensor can be kept on it as an attribute.

    Attributes:
        needs_input_grad: For each argument, whether it is a tensor that requires a gradient.
    """

    to_save: tuple[Tensor | None, ...] = ()
    saved_for_forward: tuple[Tensor | None, ...] = ()
    dirty_tensors: tuple[Tensor, ...] = ()
    non_differentiable: tuple[Tensor, ...] = ()
    materialize_grads = True
    _recorded_as: weakref.ref[FunctionNode] | None = None
    _in_jvp = False

    def __init__(self, needs_input_grad: tuple[bool, ...]) -> None:
        self.needs_input_grad = needs_input_grad

    def save_for_backward(self, *tensors: Tensor | None) -> None:
        """Keeps tensors for ``saved_tensors``, which notices if they are overwritten meanwhile."""
        _check("save_for_backward", [tensor for tensor in tensors if tensor is not None])
        self.to_save = tensors

    def save_for_forward(self, *tensors: Tensor | None) -> None:
        """Keeps tensors for ``saved_tensors`` as ``jvp`` sees it."""
        _check("save_for_forward", [tensor for tensor in tensors if tensor is not None])
        self.saved_for_forward = tensors

    @property
    def saved_tensors(self) -> tuple[Any, ...]:
        """What ``save_for_backward`` was given; in ``jvp``, what ``save_for_forward`` was."""
        if self._in_jvp:
            return self.saved_for_forward
        node = None if self._recorded_as is None else self._recorded_as()
        return () if node is None else node._saved_tensors()

    @property
    def _raw_saved_tensors(self) -> tuple[Any, ...]:
        node = None if self._recorded_as is None else self._recorded_as()
        return () if node is None else node._raw_saved()

    def mark_dirty(self, *tensors: Tensor) -> None:
        """Declares the arguments that ``forward`` changed in place. It must return them."""
        _check("mark_dirty", tensors)
        self.dirty_tensors = tensors

    def mark_non_differentiable(self, *tensors: Tensor) -> None:
        """Declares outputs that have no gradient. ``backward`` still gets an argument for each."""
        _check("mark_non_differentiable", tensors)
        self.non_differentiable = tensors

    def set_materialize_grads(self, value: bool) -> None:
        """Whether ``backward`` gets zeros for an unused output, as by default, or None."""
        self.materialize_grads = value


def _check(method: str, values: Any) -> None:
    for value in values:
        if not is_tensor(value):
            raise TypeError(f"{method} can only take tensors, not {type(value).__name__}")
