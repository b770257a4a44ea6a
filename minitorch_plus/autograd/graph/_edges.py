"""What ties a tensor to the graph: its edge, and its version."""

from __future__ import annotations

from collections.abc import Iterable

from ..._dispatch import Tensor, is_tensor, require_tensor
from ..._dispatch.graph.gradient_edge import GradientEdge
from ..._dispatch.graph.view import current_edge


def get_gradient_edge(tensor: Tensor) -> GradientEdge:
    """The place in the graph that the tensor has now.

    Example:
        >>> y = torch.tensor(1.0, requires_grad=True).clone()
        >>> before = torch.autograd.graph.get_gradient_edge(y)
        >>> torch.autograd.grad(y.mul_(3), before)
        (tensor(3.),)
    """
    require_tensor(tensor, "get_gradient_edge", "tensor")
    if (edge := current_edge(tensor)) is None:
        raise RuntimeError(
            f"a tensor that doesn't require gradients (shape {list(tensor.shape)}) has no edge"
        )
    return GradientEdge(edge[0]._shown(), edge[1])


def increment_version(tensor: Tensor | Iterable[Tensor]) -> None:
    """Tells autograd of a write that it couldn't see, such as one through ``numpy()``."""
    for written in [tensor] if is_tensor(tensor) else tensor:
        require_tensor(written, "increment_version", "tensor")
        written._counter[0] += 1
