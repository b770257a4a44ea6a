"""What a view knows about its base."""

from __future__ import annotations

from ..._core import state
from ..wrapping import Tensor, alias
from .accumulate_grad import AccumulateGrad, leaf_edge
from .node import Edge
from .region import Region
from .view_of_base import ViewOfBase

# Views whose history can't be rewritten.
MADE_WITHOUT_GRAD = "was created in no_grad mode or inference mode"
ONE_OF_SEVERAL = "is one of several outputs of a function such as split or unbind"
OF_CUSTOM_FUNCTION = "was returned by a custom Function, whose backward a write would bypass"


class View:
    """A view's root base, and the version at which the view's own history was last right.

    Attributes:
        frozen: Why the view's history can't follow a write, if it can't.
    """

    __slots__ = ("base", "frozen", "version")

    def __init__(self, base: Tensor, frozen: str | None) -> None:
        self.base = base
        self.frozen = frozen
        self.version = base._counter[0]

    def regions(self, tensor: Tensor) -> tuple[Region, Region]:
        """Where the base lies, and where the view does."""
        start = tensor._offset - self.base._offset if tensor._spec.size else 0
        return Region(self.base._spec), Region(tensor._spec, start)

    def refresh(self, tensor: Tensor) -> None:
        """Gives the view a history that starts from what its base has now become."""
        base_edge, old = self.base._edge, tensor._edge
        if base_edge is not None or (old is not None and type(old[0]) is not AccumulateGrad):
            if self.frozen:
                raise RuntimeError(
                    f"a view of shape {list(tensor.shape)} {self.frozen}, and its base or "
                    "another view of its base has been modified inplace; clone the view first"
                )
            node = ViewOfBase(base_edge, *self.regions(tensor))
            set_history(tensor, (node, 0, tensor._spec))
        self.version = tensor._counter[0]


def current_edge(tensor: Tensor) -> Edge | None:
    """Where the tensor's gradient goes, after any writes to its base."""
    view = tensor._view
    if view is None:
        return tensor._edge
    if view.version != tensor._counter[0]:
        view.refresh(tensor)
    if tensor._edge is None and view.base._edge is not None:
        # Made while no gradient was recorded. As in PyTorch, it requires one, which goes nowhere.
        return AccumulateGrad(alias(tensor)), 0, tensor._spec
    return tensor._edge


def set_history(tensor: Tensor, edge: Edge) -> None:
    """Replaces a tensor's edge. ``retain_grad`` follows the tensor; hooks stay with the value."""
    old, tensor._edge = tensor._edge, edge
    if old is not None and old[0]._hooks and old[1] in old[0]._hooks.retained:
        edge[0]._own_hooks().retained[edge[1]] = old[0]._hooks.retained.pop(old[1])


def is_leaf(tensor: Tensor) -> bool:
    """Whether the tensor has no history."""
    edge = current_edge(tensor)
    return edge is None or type(edge[0]) is AccumulateGrad


def set_requires_grad(tensor: Tensor, wanted: bool) -> None:
    """Makes a leaf collect gradients, or stop."""
    if not wanted:
        if not is_leaf(tensor):
            raise RuntimeError(
                "you can only change requires_grad flags of leaf variables; use detach() to "
                "get this tensor without its history"
            )
        tensor._edge = None
    elif not tensor._dtype._differentiable:
        raise RuntimeError(
            "only Tensors of floating point and complex dtype can require gradients, "
            f"not {tensor._dtype}"
        )
    elif tensor._counter[0] < 0 and not state.inference:
        raise RuntimeError(
            "Setting requires_grad=True on inference tensor outside InferenceMode is not allowed "
            f"(shape {list(tensor._spec.shape)}); clone it to get a normal tensor"
        )
    elif tensor._edge is None:
        tensor._edge = leaf_edge(tensor)
