"""Products of operands with a set number of dimensions, which don't broadcast."""

from __future__ import annotations

from ..._dispatch import Tensor, public, require_tensor
from ..forms import deliver
from ..reduction.checks import require_out_dtype
from .matmul import matmul


def require_ranks(name: str, a: Tensor, b: Tensor, ranks: tuple[int, int]) -> None:
    """Raises unless the two tensors have these numbers of dimensions."""
    require_tensor(a, name)
    require_tensor(b, name, "other")
    if (a._spec.ndim, b._spec.ndim) != ranks:
        raise RuntimeError(
            f"{name}: expected a {ranks[0]}D and a {ranks[1]}D tensor, "
            f"but got shapes {list(a.shape)} and {list(b.shape)}"
        )


def require_factors(name: str, a: Tensor, b: Tensor, ranks: tuple[int, int]) -> None:
    """``require_ranks``, and that two stacks are equally long."""
    require_ranks(name, a, b, ranks)
    if a._spec.shape[:-2] != b._spec.shape[:-2]:
        raise RuntimeError(f"{name}: the batch sizes of {list(a.shape)} and {list(b.shape)} differ")


def _product(name: str, a: Tensor, b: Tensor, ranks: tuple[int, int], out: Tensor | None) -> Tensor:
    require_factors(name, a, b, ranks)
    require_out_dtype(out, a, name)
    return matmul(a, b, out=out)


@public
def mm(input: Tensor, mat2: Tensor, *, out: Tensor | None = None) -> Tensor:
    r"""The product of two matrices: :math:`y_{ij} = \sum_k a_{ik} b_{kj}`.

    Args:
        input: ``(n, k)``.
        mat2: ``(k, m)``, of the same dtype. The result is ``(n, m)``.

    Example:
        >>> torch.mm(torch.tensor([[1, 2], [3, 4]]), torch.tensor([[10], [1]]))
        tensor([[12],
                [34]])
    """
    return _product("mm", input, mat2, (2, 2), out)


@public
def bmm(input: Tensor, mat2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The products of two stacks of matrices. Unlike ``matmul``, it never broadcasts.

    Args:
        input: ``(b, n, k)``.
        mat2: ``(b, k, m)``, of the same dtype. The result is ``(b, n, m)``.

    Example:
        >>> torch.bmm(torch.ones(5, 2, 3), torch.ones(5, 3, 4)).shape
        torch.Size([5, 2, 4])
    """
    return _product("bmm", input, mat2, (3, 3), out)


@public
def mv(input: Tensor, vec: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The product of a matrix and a vector."""
    return _product("mv", input, vec, (2, 1), out)


@public
def dot(input: Tensor, tensor: Tensor, *, out: Tensor | None = None) -> Tensor:
    r"""The inner product of two vectors, :math:`\sum_i a_i b_i`, as a 0-d tensor.

    Args:
        input, tensor: Vectors of the same length and dtype.

    Example:
        >>> torch.dot(torch.tensor([1, 2]), torch.tensor([10, 100]))
        tensor(210)
    """
    return _product("dot", input, tensor, (1, 1), out)


@public
def vdot(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``dot`` with the first vector conjugated."""
    return _product("vdot", input.conj(), other, (1, 1), out)


@public
def outer(input: Tensor, vec2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Every element of one vector times every element of another: :math:`y_{ij} = a_i b_j`.

    Args:
        input: ``(n,)``.
        vec2: ``(m,)``. The result is ``(n, m)``.

    Example:
        >>> torch.outer(torch.tensor([1, 2]), torch.tensor([1, 10, 100]))
        tensor([[  1,  10, 100],
                [  2,  20, 200]])
    """
    require_ranks("outer", input, vec2, (1, 1))
    return deliver(input.unsqueeze(1) * vec2, out)
