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
    """The product of two matrices: ``(n, k)`` by ``(k, m)`` gives ``(n, m)``."""
    return _product("mm", input, mat2, (2, 2), out)


@public
def bmm(input: Tensor, mat2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The products of two stacks of matrices: ``(b, n, k)`` by ``(b, k, m)``."""
    return _product("bmm", input, mat2, (3, 3), out)


@public
def mv(input: Tensor, vec: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The product of a matrix and a vector."""
    return _product("mv", input, vec, (2, 1), out)


@public
def dot(input: Tensor, tensor: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The sum of the products of two vectors' elements."""
    return _product("dot", input, tensor, (1, 1), out)


@public
def vdot(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``dot`` with the first vector conjugated."""
    return _product("vdot", input.conj(), other, (1, 1), out)


@public
def outer(input: Tensor, vec2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The matrix of every element of one vector times every element of another."""
    require_ranks("outer", input, vec2, (1, 1))
    return deliver(input.unsqueeze(1) * vec2, out)
