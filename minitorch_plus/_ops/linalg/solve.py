"""General square systems."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind_several, public
from ..._kernels.reference.linalg import lu
from ..forms import deliver, deliver_all
from .checks import (
    Outs,
    check_info,
    check_square,
    check_system,
    info_spec,
    is_vector_case,
    solution_spec,
    stacked_systems,
)
from .results.solve_ex import SolveResult


class Solve(Primitive):
    saves = (0,)
    saves_result = True
    batch = stacked_systems

    def infer(self, a: Spec, b: Spec) -> tuple[Spec, ...]:
        return solution_spec(a, b), info_spec(a)

    def forward(self, a: Array, b: Array) -> tuple[Array, Array]:
        return lu.solve(a, b)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        grad_b = bind_several(Solve(), node.input().mH, grad)[0]
        return None if not node.needs(0) else -grad_b @ node.result().mH, grad_b


@public
def solve_ex(
    A: Tensor, B: Tensor, *, left: bool = True, check_errors: bool = False, out: Outs = None
) -> SolveResult:
    """``solve``, with the first zero pivot of each matrix in ``info`` instead of an error."""
    name = "linalg.solve"
    check_square(name, A)
    vector = is_vector_case(A, B)
    if vector and not left:
        raise RuntimeError(f"{name}: with left=False, B must be a matrix, not {list(B.shape)}")
    B = B.unsqueeze(-1) if vector else B
    check_system(name, A, B, left)
    X, info = bind_several(Solve(), *((A, B) if left else (A.mT, B.mT)))
    if check_errors:
        check_info(name, info)
    return deliver_all(SolveResult(X.squeeze(-1) if vector else X if left else X.mT, info), out)


@public
def solve(A: Tensor, B: Tensor, *, left: bool = True, out: Tensor | None = None) -> Tensor:
    """Solves ``A @ X = B`` for ``X``, which has the shape of ``B``.

    Args:
        A: Square matrices, ``(*, n, n)``.
        B: Matrices, ``(*, n, k)``, or vectors, ``(*, n)``. The batch dimensions broadcast.
        left: If False, solves ``X @ A = B``.

    Raises:
        LinAlgError: If A is singular.

    Example:
        >>> torch.linalg.solve(torch.tensor([[2.0, 0.0], [1.0, 1.0]]), torch.tensor([2.0, 4.0]))
        tensor([1., 3.])
    """
    return deliver(solve_ex(A, B, left=left, check_errors=True).result, out)


@public
def tensorsolve(
    A: Tensor, B: Tensor, dims: Sequence[int] | None = None, *, out: Tensor | None = None
) -> Tensor:
    """Solves ``tensordot(A, X, X.ndim) = B``, after moving A's ``dims`` to its end.

    Example:
        >>> torch.linalg.tensorsolve(torch.eye(6).view(2, 3, 6), torch.ones(2, 3)).shape
        torch.Size([6])
    """
    if dims:
        A = A.movedim(tuple(dims), tuple(range(-len(dims), 0)))
    shape, n = A.shape[B.ndim :], B.numel()
    if not math.prod(shape) == math.prod(A.shape[: B.ndim]) == n:
        raise RuntimeError(
            f"linalg.tensorsolve: Expected A of shape {list(A.shape)} to flatten to a square "
            f"matrix with a row for each element of B, of shape {list(B.shape)}"
        )
    return deliver(solve(A.reshape(n, n), B.reshape(n)).reshape(shape), out)
