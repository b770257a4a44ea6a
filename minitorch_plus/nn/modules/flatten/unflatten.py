"""The layer that splits a dimension."""

from collections.abc import Sequence

from ...._ops.arguments import as_int
from ...._tensor import Tensor
from ..module import Module


class Unflatten(Module):
    """Splits one dimension into several, and leaves the others as they are.

    Args:
        dim: The dimension to split.
        unflattened_size: The new sizes, whose product is the old one. One may be -1.

    Example:
        >>> nn.Unflatten(1, (3, -1))(torch.ones(8, 12)).shape
        torch.Size([8, 3, 4])
    """

    def __init__(self, dim: int, unflattened_size: Sequence[int]) -> None:
        super().__init__()
        sizes = unflattened_size
        if not isinstance(sizes, tuple | list) or not all(isinstance(n, int) for n in sizes):
            raise TypeError(f"unflattened_size must be a tuple of ints, but found {sizes!r}")
        self.dim = as_int(dim, "dim")
        self.unflattened_size = sizes

    def forward(self, input: Tensor) -> Tensor:
        return input.unflatten(self.dim, self.unflattened_size)

    def extra_repr(self) -> str:
        return f"dim={self.dim}, unflattened_size={self.unflattened_size}"
