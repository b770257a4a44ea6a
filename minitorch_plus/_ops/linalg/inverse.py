"""Inverses."""

from __future__ import annotations

import math

from ..._core import Array, Spec, namespace
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind_several, public, shifting
from ..._kernels.reference.linalg import lu
from ..forms import deliver, deliver_all
from .checks import Outs, check_info, check_square, info_spec
from .results.inv_ex import InverseResult


class Inverse(Primitive):
    saves_result = True
    batch = shifting()

    def infer(self, a: Spec) -> tuple[Spec, ...]:
        check_square("linalg.inv", a)
        return a.like(), info_spec(a)

    def forward(self, a: Array) -> tuple[Array, Array]:
        return lu.solve(a, namespace(a).eye(a.shape[-1], dtype=a.dtype))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        adjoint = node.result().mH
        return -adjoint @ grad @ adjoint


@public
def inv_ex(A: Tensor, *, check_errors: bool = False, out: Outs = None) -> InverseResult:
    """``inv``, with the first zero pivot of each matrix in ``info`` instead of an error."""
    result = InverseResult(*bind_several(Inverse(), A))
    if check_errors:
        check_info("linalg.inv", result.info)
    return deliver_all(result, out)


@public
def inv(A: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse. To apply it to something, ``solve`` is faster and more accurate.

    Args:
        A: Square matrices, ``(*, n, n)``, as is the result.

    Raises:
        LinAlgError: If A is singular.

    Example:
        >>> torch.linalg.inv(torch.tensor([[2.0, 2.0], [2.0, 4.0]]))
        tensor([[ 1.0000, -0.5000],
                [-0.5000,  0.5000]])
    """
    return deliver(inv_ex(A, check_errors=True).inverse, out)


@public
def inverse(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse of each square matrix: the same as ``linalg.inv``.

    To solve a system, ``linalg.solve`` is quicker and more accurate.

    Args:
        input: Matrices, ``(*, n, n)``, none of them singular.

    Example:
        >>> torch.inverse(torch.tensor([[2.0, 2.0], [2.0, 4.0]]))
        tensor([[ 1.0000, -0.5000],
                [-0.5000,  0.5000]])
    """
    return inv(input, out=out)


@public
def tensorinv(A: Tensor, ind: int = 2, *, out: Tensor | None = None) -> Tensor:
    """The inverse under ``tensordot``, where the first ``ind`` dimensions count as rows.

    Example:
        >>> torch.linalg.tensorinv(torch.eye(6).view(2, 3, 6)).shape
        torch.Size([6, 2, 3])
    """
    rows, columns = A.shape[:ind], A.shape[ind:]
    n = math.prod(rows)
    if ind <= 0 or n != math.prod(columns):
        raise RuntimeError(
            f"linalg.tensorinv: Expected a positive ind that splits the shape {list(A.shape)} "
            f"into two parts with equal products, but got {ind}"
        )
    return deliver(inv(A.reshape(n, n)).reshape((*columns, *rows)), out)
