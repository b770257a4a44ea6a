"""Matrix products whose gradient for a sparse operand is sparse."""

from __future__ import annotations

from ..._core import SPARSE, Array, CooArray, Number, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, is_sparse, public
from ..._kernels.reference import sparse
from ..products.matmul import check_same_dtype
from .assemble import Assemble


class SparseProduct(Primitive):
    saves = (0, 1)

    def infer(self, a: Spec, b: Spec) -> Spec:
        product = a.like((a.shape[0], b.shape[1]))
        return product.marked(SPARSE) if a.form == b.form == SPARSE else product

    def forward_sparse(self, a: Array | CooArray, b: Array | CooArray) -> Array | CooArray:
        return sparse.matmul(a, b)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        a, b = node.input(0), node.input(1)
        return (
            _product_at(a, grad, b.mH) if node.needs(0) else None,
            _product_at(b, a.mH, grad) if node.needs(1) else None,
        )


def _product_at(operand: Tensor, left: Tensor, right: Tensor) -> Tensor:
    """``left @ right`` in the operand's layout, and only at its entries if it is sparse."""
    if not is_sparse(operand):
        return mm(left, right).to_dense()
    pattern = operand.detach().coalesce()
    if is_sparse(left) or is_sparse(right):
        return mm(left, right).sparse_mask(pattern)
    rows, columns = pattern.indices()
    values = (left[rows] * right.t()[columns]).sum(1)
    return bind(Assemble(pattern._spec.shape, True), pattern.indices(), values)


@public
def mm(mat1: Tensor, mat2: Tensor) -> Tensor:
    """The product of two matrices, either of which may be sparse. It is sparse if both are.

    A sparse operand gets a sparse gradient, at its own entries.

    Example:
        >>> swap = torch.tensor([[0.0, 1.0], [1.0, 0.0]]).to_sparse()
        >>> torch.sparse.mm(swap, torch.tensor([[3.0], [4.0]]))
        tensor([[4.],
                [3.]])
    """
    check_same_dtype("mm", mat1, mat2)
    if mat1.ndim != 2 or mat2.ndim != 2 or mat1.shape[1] != mat2.shape[0]:
        raise RuntimeError(
            f"mat1 and mat2 shapes cannot be multiplied ({list(mat1.shape)} and {list(mat2.shape)})"
        )
    return bind(SparseProduct(), mat1, mat2) if is_sparse(mat1) or is_sparse(mat2) else mat1 @ mat2


@public
def addmm(
    mat: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    """``beta * mat + alpha * mm(mat1, mat2)``. If ``beta`` is 0, ``mat`` is not read."""
    product = mm(mat1, mat2) * alpha
    return product.add(mat, alpha=beta) if beta else product


@public
def spmm(input: Tensor, mat2: Tensor) -> Tensor:
    """An old name for ``mm``, for a sparse matrix times a dense one."""
    return input.mm(mat2)
