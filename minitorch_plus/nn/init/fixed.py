"""Initial values that need no random numbers."""

from ..._tensor import Tensor
from ...autograd.grad_mode import no_grad


@no_grad()
def constant_(tensor: Tensor, val: float) -> Tensor:
    """Fills the tensor with ``val``.

    Args:
        val: The number that every element gets.

    Example:
        >>> nn.init.constant_(torch.empty(3), 0.5)
        tensor([0.5000, 0.5000, 0.5000])
    """
    return tensor.fill_(val)


def ones_(tensor: Tensor) -> Tensor:
    """Fills the tensor with ones.

    Example:
        >>> nn.init.ones_(torch.empty(3))
        tensor([1., 1., 1.])
    """
    return constant_(tensor, 1)


def zeros_(tensor: Tensor) -> Tensor:
    """Fills the tensor with zeros.

    Example:
        >>> nn.init.zeros_(nn.Linear(2, 3).bias).tolist()
        [0.0, 0.0, 0.0]
    """
    return constant_(tensor, 0)


@no_grad()
def eye_(tensor: Tensor) -> Tensor:
    """Makes a matrix the identity, so that a ``Linear`` passes its input on."""
    if tensor.ndim != 2:
        raise ValueError(f"Only tensors with 2 dimensions are supported, not {list(tensor.shape)}")
    tensor.zero_().diagonal().fill_(1)
    return tensor


@no_grad()
def dirac_(tensor: Tensor, groups: int = 1) -> Tensor:
    """Puts a single 1 at the centre of each filter, so that a convolution passes its input on."""
    if tensor.ndim not in (3, 4, 5):
        raise ValueError(
            f"Only tensors with 3, 4, or 5 dimensions are supported, not {list(tensor.shape)}"
        )
    if len(tensor) % groups:
        raise ValueError(f"dim 0 must be divisible by groups: {len(tensor)} and {groups}")
    centres = tensor.zero_()[(..., *(size // 2 for size in tensor.shape[2:]))]
    for block in centres.chunk(groups):
        block.diagonal().fill_(1)
    return tensor
