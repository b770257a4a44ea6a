"""The part of ``Tensor`` that faces autograd."""

from __future__ import annotations

import warnings
import weakref
from collections.abc import Callable
from typing import Any, Self, cast

from ..._core import TensorData, state
from ..._core.token import Token
from ..._dispatch import Methods, Tensor, inference, is_tensor
from ..._dispatch.graph import view
from ..._dispatch.graph.accumulate_grad import AccumulateGrad, leaf_edge
from ..._dispatch.graph.node import Edge, Node
from ..._dispatch.graph.removable_handle import RemovableHandle, add_hook
from ..._dispatch.memory import detached, take_memory
from ..._transforms import gradients


class History(TensorData, Methods):
    __slots__ = ()

    def _current_edge(self) -> Edge | None:
        return self._edge if self._view is None else view.current_edge(cast(Tensor, self))

    def _hookable_edge(self, action: str) -> Edge:
        edge = self._current_edge()
        if edge is None:
            raise RuntimeError(f"cannot {action} on a tensor that doesn't require gradient")
        return edge

    @property
    def requires_grad(self) -> bool:
        """Whether ops on this tensor are recorded."""
        return self._edge is not None or (
            self._view is not None and self._view.base._edge is not None
        )

    @requires_grad.setter
    def requires_grad(self, wanted: bool) -> None:
        if not isinstance(wanted, bool):
            raise RuntimeError(f"requires_grad must be a bool, not {wanted!r}")
        view.set_requires_grad(cast(Tensor, self), wanted)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        """Sets whether autograd records what is done with this leaf, and returns the tensor.

        Args:
            requires_grad: False freezes it. Only floating-point and complex tensors can take True.

        Example:
            >>> torch.ones(2).requires_grad_()
            tensor([1., 1.], requires_grad=True)
        """
        self.requires_grad = requires_grad
        return self

    @property
    def grad_fn(self) -> Node | None:
        """The node that made this tensor; None for a leaf."""
        edge = self._current_edge()
        return None if edge is None or type(edge[0]) is AccumulateGrad else edge[0]._shown()

    @property
    def is_leaf(self) -> bool:
        """Whether the tensor has no history."""
        edge = self._current_edge()
        return edge is None or type(edge[0]) is AccumulateGrad

    @property
    def output_nr(self) -> int:
        """Which output of its ``grad_fn`` this is."""
        return 0 if self._edge is None else self._edge[1]

    @property
    def grad(self) -> Tensor | None:
        """The sum of the gradients that backward passes have brought here, or None."""
        if self._grad is None and not self.is_leaf and not self.retains_grad:
            warnings.warn(
                "The .grad attribute of a Tensor that is not a leaf Tensor is being accessed. "
                "backward() fills it only after retain_grad(); did you mean the leaf that this "
                f"tensor of shape {list(self._spec.shape)} came from?",
                stacklevel=2,
            )
        return self._grad

    @grad.setter
    def grad(self, value: Tensor | None) -> None:
        if value is not None:
            if not is_tensor(value):
                raise TypeError(f"assigned grad must be a Tensor or None, not {type(value)}")
            if value is cast(Tensor, self):
                raise RuntimeError("can't assign a tensor as its own grad")
            mine = self._dtype, self._spec.shape, self._device
            if (theirs := (value._dtype, value._spec.shape, value._device)) != mine:
                raise RuntimeError(f"attempting to assign a gradient {theirs} to a tensor {mine}")
        self._grad = value

    @grad.deleter
    def grad(self) -> None:
        self._grad = None

    @property
    def data(self) -> Tensor:
        """The same memory, outside autograd: writes through it go unnoticed."""
        tensor = detached(cast(Tensor, self))
        if not inference.is_inference(tensor):
            tensor._counter = [0]
        return tensor

    @data.setter
    def data(self, value: Tensor) -> None:
        if not is_tensor(value):
            raise TypeError(f"a tensor's data has to be a tensor, not {type(value).__name__}")
        if self._edge is not None and not value._dtype._differentiable:
            raise RuntimeError(f"a tensor that requires gradients can't hold {value.dtype} data")
        if value._spec.layout is not self._spec.layout:
            raise RuntimeError(f"can't set data of an incompatible tensor type, {value.layout}")
        take_memory(cast(Tensor, self), value)
        if inference.is_inference(self) and not inference.is_inference(value):
            self._counter = [0]
        self._view = None
        if self._edge is not None and self.is_leaf:
            self._edge = leaf_edge(cast(Tensor, self))

    @property
    def _version(self) -> int:
        if self._counter[0] < inference.DETACHED:
            raise RuntimeError("Inference tensors do not track version counter.")
        return self._counter[0] % -inference.DETACHED

    def is_inference(self) -> bool:
        """Whether the tensor, or the one that it is a view of, was made in ``inference_mode``."""
        return inference.is_inference(self)

    @property
    def _base(self) -> Tensor | None:
        return None if self._view is None or self._counter[0] < 0 else self._view.base

    def _is_view(self) -> bool:
        return self._view is not None and self._counter[0] >= 0

    def detach(self) -> Tensor:
        """The same memory, with no history, so that no gradient flows back through it.

        A write to the result changes this tensor too, and backward still notices it.

        Example:
            >>> x = torch.tensor(3.0, requires_grad=True)
            >>> (x * x.detach()).backward()
            >>> x.grad
            tensor(3.)
        """
        return detached(cast(Tensor, self))

    def detach_(self) -> Self:
        """Drops the tensor's history, which makes it a leaf.

        Example:
            >>> (torch.ones(2, requires_grad=True) * 2).detach_()
            tensor([2., 2.])
        """
        if self._view is not None:
            raise RuntimeError("Can't detach views in-place. Use detach() instead.")
        if state.interpreters:  # a transform may hold a batch of it, or its tangent
            take_memory(cast(Tensor, self), detached(cast(Tensor, self)))
            self._token = Token()
        self._edge = None
        return self

    def backward(
        self,
        gradient: Tensor | None = None,
        retain_graph: bool | None = None,
        create_graph: bool = False,
        inputs: gradients.Inputs | None = None,
    ) -> None:
        """Adds the gradient of this tensor to ``.grad`` of each leaf that it was computed from.

        Gradients add up over calls, so clear them between steps.

        Args:
            gradient: The gradient of the final loss by this tensor, in its shape. A single number
                needs none.
            retain_graph: Keep the saved values, so that backward can run again. By default, only
                with ``create_graph``.
            create_graph: Record the backward pass itself, for higher derivatives.
            inputs: Fill ``.grad`` of these tensors only.

        Example:
            >>> x = torch.tensor([1.0, 2.0], requires_grad=True)
            >>> (x * x).sum().backward()
            >>> x.grad
            tensor([2., 4.])
        """
        tensor = cast(Tensor, self)
        gradients.backward(tensor, gradient, retain_graph, create_graph, inputs=inputs)

    def retain_grad(self) -> None:
        """Makes backward fill ``.grad`` of this tensor, though it is not a leaf."""
        node, index, *_ = self._hookable_edge("retain_grad")
        if type(node) is not AccumulateGrad:
            node._own_hooks().retained[index] = weakref.ref(cast(Tensor, self))

    @property
    def retains_grad(self) -> bool:
        """Whether ``retain_grad`` is in force."""
        edge = self._current_edge()
        return bool(edge and edge[0]._hooks and edge[1] in edge[0]._hooks.retained)

    def register_hook(self, hook: Callable[[Tensor], Any]) -> RemovableHandle:
        """Has a function called on each gradient of this tensor, during backward.

        Args:
            hook: Takes the gradient, and returns None or a replacement. It should not change its
                argument.

        Returns:
            A handle, whose ``remove()`` takes the hook off.

        Example:
            >>> x = torch.ones(2, requires_grad=True)
            >>> handle = x.register_hook(lambda grad: grad * 10)
            >>> x.sum().backward()
            >>> x.grad
            tensor([10., 10.])
        """
        node, index, *_ = self._hookable_edge("register a hook")
        return add_hook(node._own_hooks().on_tensor[index], hook)

    def register_post_accumulate_grad_hook(self, hook: Callable[[Tensor], None]) -> RemovableHandle:
        """Calls ``hook(leaf)`` each time that ``.grad`` of this leaf has been updated."""
        node = self._hookable_edge("register a hook")[0]
        if type(node) is not AccumulateGrad:
            raise RuntimeError(
                "post accumulate grad hooks cannot be registered on non-leaf tensors"
            )
        return add_hook(node._own_hooks().after_accumulation, hook)
