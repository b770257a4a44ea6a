"""The layer that does nothing."""

from typing import Any

from ...._tensor import Tensor
from ..module import Module


class Identity(Module):
    """Returns its input. It takes any arguments, so that it can stand in for any layer.

    Example:
        >>> nn.Identity(64, eps=0.1)(torch.ones(2))
        tensor([1., 1.])
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def forward(self, input: Tensor) -> Tensor:
        return input
