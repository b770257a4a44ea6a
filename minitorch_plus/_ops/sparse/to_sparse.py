"""From every element to the coordinates and values of those that are not zero."""

from __future__ import annotations

from ..._core import SPARSE, Array, CooArray, Spec, layout as layouts
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, is_sparse
from ..._kernels.reference import sparse
from ..arguments import as_int
from .change_layout import ChangeLayout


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
    blocksize: None = None,
    dense_dim: int | None = None,
) -> Tensor:
    """A sparse tensor with the same elements; the input itself, if it has that layout.

    Either ``sparse_dim`` or ``dense_dim`` says how the dimensions divide; all are sparse
    by default. The layout is ``sparse_coo`` by default. In a compressed one, the sparse dimensions
    before the last two are a batch. ``blocksize`` must be None, as no layout here has blocks.

    Example:
        >>> torch.tensor([0, 7, 0]).to_sparse()
        tensor(indices=tensor([[1]]),
               values=tensor([7]),
               size=(3,), nnz=1, layout=torch.sparse_coo)
    """
    layout = layout or layouts.sparse_coo
    if layout not in layouts.SPARSE_LAYOUTS or blocksize is not None:
        raise RuntimeError(
            f"to_sparse: expected a sparse layout and no blocksize, not {layout} and {blocksize}"
        )
    if dense_dim is not None:
        if sparse_dim is not None:
            raise TypeError("to_sparse takes sparse_dim or dense_dim, not both")
        sparse_dim = input.ndim - dense_dim
    count = input.ndim - input.dense_dim() if is_sparse(input) else input.ndim
    wanted = count if sparse_dim is None else as_int(sparse_dim, "sparse_dim")
    if is_sparse(input) and wanted != count:
        raise RuntimeError(f"to_sparse can't turn {count} sparse dimensions into {wanted}")
    if input.ndim < 2 and layout is not layouts.sparse_coo:
        raise IndexError(f"{layout} holds matrices, not shape {list(input.shape)}")
    least = min(count, 1) if layout is layouts.sparse_coo else 2
    if not least <= wanted <= input.ndim:
        raise RuntimeError(
            f"to_sparse: sparse_dim must be in [{least}, {input.ndim}] for {layout}, not {wanted}"
        )
    result = input if is_sparse(input) else bind(ToSparse(wanted), input)
    return result if result._spec.layout is layout else bind(ChangeLayout(layout), result)


def to_sparse_csr(input: Tensor, dense_dim: int | None = None) -> Tensor:
    """``to_sparse`` with compressed rows."""
    return to_sparse(input, layout=layouts.sparse_csr, dense_dim=dense_dim)


def to_sparse_csc(input: Tensor, dense_dim: int | None = None) -> Tensor:
    """``to_sparse`` with compressed columns."""
    return to_sparse(input, layout=layouts.sparse_csc, dense_dim=dense_dim)
