"""From every element to the coordinates and values of those that are not zero."""

from __future__ import annotations

from ..._core import SPARSE, Array, CooArray, Spec, layout as layouts
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, is_sparse
from ..._kernels.reference import sparse
from ..arguments import as_int


class ToSparse(Primitive):
    sparse_dim: int
    widens = False

    def infer(self, x: Spec) -> Spec:
        return x.like().marked(SPARSE)

    def forward(self, x: Array) -> CooArray:
        return sparse.from_dense(x, self.sparse_dim)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.to_dense()


def to_sparse(
    input: Tensor,
    sparse_dim: int | None = None,
    *,
    layout: layouts.layout | None = None,
    dense_dim: int | None = None,
) -> Tensor:
    """A sparse tensor with the same elements; the input itself, if it is sparse.

    Either ``sparse_dim`` or ``dense_dim`` says how the dimensions divide; all are sparse
    by default.

    Example:
        >>> torch.tensor([0, 7, 0]).to_sparse()
        tensor(indices=tensor([[1]]),
               values=tensor([7]),
               size=(3,), nnz=1, layout=torch.sparse_coo)
    """
    if layout not in (None, layouts.sparse_coo):
        raise RuntimeError(f"to_sparse: the only sparse layout is sparse_coo, not {layout}")
    if dense_dim is not None:
        if sparse_dim is not None:
            raise TypeError("to_sparse takes sparse_dim or dense_dim, not both")
        sparse_dim = input.ndim - dense_dim
    if is_sparse(input):
        if sparse_dim not in (None, input.sparse_dim()):
            raise RuntimeError(
                f"to_sparse can't turn {input.sparse_dim()} sparse dimensions into {sparse_dim}"
            )
        return input
    count = input.ndim if sparse_dim is None else as_int(sparse_dim, "sparse_dim")
    if not min(input.ndim, 1) <= count <= input.ndim:
        raise RuntimeError(f"to_sparse: sparse_dim must be in [1, {input.ndim}], not {count}")
    return bind(ToSparse(count), input)
