"""The layer that does nothing."""

from typing import Any

from ...._tensor import Tensor
from ..module import Module


class Identity(Module):
    """Returns its input, so that it can stand in for any layer.

    Args:
        *args, **kwargs: Anything; they are not used.

    Example:
        >>> nn.Identity(64, eps=0.1)(torch.ones(2))
        tensor([1., 1.])
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def forward(self, input: Tensor) -> Tensor:
        return input
