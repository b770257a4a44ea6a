"""The diagonals of matrices, as a view."""

from __future__ import annotations

from ..._core import Spec
from ..._dispatch import Tensor, ViewPrimitive, bind, public, shifting
from ..arguments import as_int, wrap_dim


class Diagonal(ViewPrimitive):
    offset: int
    rows: int
    columns: int
    batch = shifting("rows", "columns")

    def infer(self, x: Spec) -> Spec:
        others = [dim for dim in range(x.ndim) if dim not in (self.rows, self.columns)]
        rows = x.shape[self.rows] + min(self.offset, 0)
        columns = x.shape[self.columns] - max(self.offset, 0)
        return x.viewed(
            [*[x.shape[dim] for dim in others], max(min(rows, columns), 0)],
            [*[x.strides[dim] for dim in others], x.strides[self.rows] + x.strides[self.columns]],
        )

    def start(self, x: Spec) -> int:
        steps = abs(self.offset) if self.infer(x).size else 0
        return steps * x.strides[self.columns if self.offset > 0 else self.rows]


@public
def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """A view of a diagonal of ``dim1`` and ``dim2``, as a new last dimension in their place.

    Args:
        offset: Which diagonal: 0 is the main one, 1 the next up, and -1 the next down.
        dim1, dim2: The dimensions of the rows and the columns. For a batch of matrices, give -2 and
            -1.

    Example:
        >>> x = torch.tensor([[1, 2], [3, 4]])
        >>> x.diagonal(), x.diagonal(1)
        (tensor([1, 4]), tensor([2]))
    """
    rows, columns = wrap_dim(dim1, input.ndim), wrap_dim(dim2, input.ndim)
    if rows == columns:
        raise RuntimeError(f"diagonal dimensions cannot be identical {dim1}, {dim2}")
    return bind(Diagonal(as_int(offset, "offset"), rows, columns), input)
