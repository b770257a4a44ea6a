"""Matrix products whose gradient for a sparse operand is sparse."""

from __future__ import annotations

from ..._core import Number
from ..._dispatch import Tensor, bind, is_sparse, public
from ..products.matmul import check_same_dtype
from ..shaping.stack import stack
from .entries import entry_values, raw_indices, require_sparse, with_values
from .reduced_product import reduced_product
from .sampled_product import SampledProduct
from .sparse_matmul import SparseMatmul


@public
def mm(mat1: Tensor, mat2: Tensor, reduce: str = "sum") -> Tensor:
    """The product of two matrices, either of which may be sparse. It is sparse if both are.

    A sparse operand gets a sparse gradient, at its own entries.

    Args:
        mat1: The left matrix.
        mat2: The right matrix.
        reduce: How a row's entries, each times a row of ``mat2``, are combined: ``"sum"``; or for
            sparse by dense ``"mean"``, ``"amax"`` or ``"amin"``. A row with no entry gives zeros.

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
    if reduce != "sum":
        if reduce not in ("mean", "amax", "amin", "max", "min"):
            raise RuntimeError(f"reduce must be sum, mean, amax or amin, not {reduce!r}")
        if mat1.dense_dim() or is_sparse(mat2):
            raise RuntimeError(
                f"reduce={reduce!r} takes a sparse and a dense matrix, not {mat1.layout} "
                f"and {mat2.layout}"
            )
        return reduced_product(mat1, mat2, reduce)
    return (
        bind(SparseMatmul(True), mat1, mat2) if is_sparse(mat1) or is_sparse(mat2) else mat1 @ mat2
    )


@public
def addmm(
    mat: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    """``beta * mat + alpha * mm(mat1, mat2)``. If ``beta`` is 0, ``mat`` is not read."""
    product = mm(mat1, mat2) * alpha
    if is_sparse(product) and not is_sparse(mat):
        product = product.to_dense()
    return product.add(mat, alpha=beta) if beta else product


@public
def sampled_addmm(
    input: Tensor,
    mat1: Tensor,
    mat2: Tensor,
    *,
    beta: Number = 1.0,
    alpha: Number = 1.0,
    out: Tensor | None = None,
) -> Tensor:
    """``beta * input + alpha * (mat1 @ mat2)``, computed only at the entries of a sparse input.

    The dense factors may be equal batches of matrices, over which one sparse matrix is repeated.
    """
    check_same_dtype("sampled_addmm", require_sparse(input, "sampled_addmm"), mat1, mat2)
    batch, inner = mat1.shape[:-2], mat1.shape[-1:]
    if (
        input.dense_dim()
        or input.shape[:-2] not in ((), batch)
        or mat1.shape != (*batch, *input.shape[-2:-1], *inner)
        or mat2.shape != (*batch, *inner, *input.shape[-1:])
        or input.ndim < 2
    ):
        raise RuntimeError(
            f"sampled_addmm: shapes {list(mat1.shape)} and {list(mat2.shape)} cannot be multiplied "
            f"to give the input's, {list(input.shape)}, which must have no dense dimension"
        )
    for size in reversed(batch if input.ndim == 2 else ()):
        input = stack([input] * size)
    values = bind(SampledProduct(), raw_indices(input), mat1, mat2) * alpha
    # Adding nothing still gives the input a gradient, of zeros, and drops any NaN.
    kept = entry_values(input) * beta if beta else entry_values(input).clone().zero_()
    result = with_values(input, values + kept)
    return result if out is None else out.copy_(result)


@public
def spmm(input: Tensor, mat2: Tensor) -> Tensor:
    """An old name for ``mm``, for a sparse matrix times a dense one."""
    return input.mm(mat2)
