"""The diagonals of matrices, as a view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...core.storage import Storage, strided_view
from ...engine.apply import apply
from ...engine.op import Gradients
from ...engine.view_op import ViewOp
from ..arguments import as_int, tensor_function, wrap_dim

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Diagonal(ViewOp):
    def __init__(self, offset: int, rows: int, columns: int) -> None:
        self.offset, self.rows, self.columns = offset, rows, columns

    def forward(self, x: Array) -> Array:
        # NumPy's own diagonal is read-only.
        others = [dim for dim in range(x.ndim) if dim not in (self.rows, self.columns)]
        matrices = x.transpose(*others, self.rows, self.columns)
        corner = matrices[..., max(-self.offset, 0) :, max(self.offset, 0) :]
        shape = (*corner.shape[:-2], min(corner.shape[-2:]))
        strides = (*corner.strides[:-2], sum(corner.strides[-2:]))
        return strided_view(Storage(corner).bytes(), x.dtype, shape, strides, 0)

    def backward(self, grad: Tensor) -> Gradients:
        whole = grad.new_zeros(self.input_shape())
        diagonal(whole, self.offset, self.rows, self.columns).copy_(grad)
        return whole


@tensor_function
def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """A view of a diagonal of ``dim1`` and ``dim2``, as a new last dimension in their place.

    ``offset`` counts up from the main diagonal.
    """
    rows, columns = wrap_dim(dim1, input.ndim), wrap_dim(dim2, input.ndim)
    if rows == columns:
        raise RuntimeError(f"diagonal dimensions cannot be identical {dim1}, {dim2}")
    return apply(Diagonal(as_int(offset, "offset"), rows, columns), input)
