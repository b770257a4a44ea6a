"""Powers and chains of matrices, and products of vectors."""

from __future__ import annotations

from collections.abc import Sequence

from ..._dispatch import Tensor, public, require_tensor
from ..arguments import as_int, wrap_dim
from ..forms import deliver
from ..products import tensor_products
from ..products.matmul import check_same_dtype
from .checks import check_dtype, check_square
from .identity import identity_like
from .inverse import inv


@public
def matrix_power(input: Tensor, n: int, *, out: Tensor | None = None) -> Tensor:
    """The n-th power, by repeated squaring. A negative n raises the inverse to ``-n``."""
    check_square("linalg.matrix_power", input, any_dtype=True)
    n = as_int(n, "n")
    if n == 0:
        # Selected, not made afresh, so that the result stays in the graph.
        return deliver(input.where(input.new_zeros((), dtype=bool), identity_like(input)), out)
    base = inv(input) if n < 0 else input
    result = base.clone() if n == 1 else base
    for bit in f"{abs(n):b}"[1:]:
        result = result @ result @ base if bit == "1" else result @ result
    return deliver(result, out)


@public
def multi_dot(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """The product of a chain of matrices, in the cheapest order. The two ends may be vectors."""
    if len(tensors) < 2:
        raise RuntimeError(f"multi_dot(): expected at least 2 tensors but got {len(tensors)}")
    for tensor in tensors:
        require_tensor(tensor, "multi_dot", "tensors")
    check_same_dtype("multi_dot", *tensors)
    first, *middle, last = tensors
    chain = [first[None] if first.ndim == 1 else first, *middle]
    chain.append(last[:, None] if last.ndim == 1 else last)
    if any(m.ndim != 2 for m in chain) or any(
        chain[i - 1].shape[1] != chain[i].shape[0] for i in range(1, len(chain))
    ):
        shapes = [list(tensor.shape) for tensor in tensors]
        raise RuntimeError(f"multi_dot(): tensors of shapes {shapes} cannot be multiplied")
    splits = _cheapest_splits([chain[0].shape[0], *(m.shape[1] for m in chain)])
    product = _multiply(chain, splits, 0, len(chain))
    return deliver(product.view((*first.shape[:-1], *last.shape[1:])), out)


def _cheapest_splits(sizes: Sequence[int]) -> dict[tuple[int, int], int]:
    """Where to split each run of matrices, the i-th being ``sizes[i]`` by ``sizes[i + 1]``."""
    costs = {(i, i + 1): 0 for i in range(len(sizes) - 1)}
    splits = {}
    for length in range(2, len(sizes)):
        for i in range(len(sizes) - length):
            j = i + length
            costs[i, j], splits[i, j] = min(
                (costs[i, k] + costs[k, j] + sizes[i] * sizes[k] * sizes[j], k)
                for k in range(i + 1, j)
            )
    return splits


def _multiply(chain: list[Tensor], splits: dict[tuple[int, int], int], i: int, j: int) -> Tensor:
    if j == i + 1:
        return chain[i]
    return _multiply(chain, splits, i, splits[i, j]) @ _multiply(chain, splits, splits[i, j], j)


@public
def chain_matmul(*matrices: Tensor, out: Tensor | None = None) -> Tensor:
    """The older ``linalg.multi_dot``, for one or more matrices and no vectors."""
    for matrix in matrices:
        require_tensor(matrix, "chain_matmul", "matrices")
    if {matrix.ndim for matrix in matrices} != {2}:
        shapes = [list(matrix.shape) for matrix in matrices]
        raise RuntimeError(f"chain_matmul(): Expected one or more matrices, not shapes {shapes}")
    return deliver(multi_dot(matrices) if len(matrices) > 1 else matrices[0].clone(), out)


@public
def vecdot(x: Tensor, y: Tensor, *, dim: int = -1, out: Tensor | None = None) -> Tensor:
    """The sum of ``x.conj() * y`` along ``dim``."""
    check_dtype("linalg.vecdot", x, halves_too=True)
    check_same_dtype("linalg.vecdot", x, y)
    return deliver((x.conj() * y).sum(dim), out)


@public
def cross(input: Tensor, other: Tensor, *, dim: int = -1, out: Tensor | None = None) -> Tensor:
    r"""The cross product of the 3-vectors along ``dim``.

    .. math::

        a \times b = (a_2 b_3 - a_3 b_2,\; a_3 b_1 - a_1 b_3,\; a_1 b_2 - a_2 b_1)

    Args:
        input, other: Tensors of size 3 along ``dim``. Their other dimensions broadcast.

    Example:
        >>> torch.linalg.cross(torch.tensor([1, 0, 0]), torch.tensor([0, 1, 0]))
        tensor([0, 0, 1])
    """
    return tensor_products.cross(input, other, wrap_dim(dim, input.ndim), out=out)
