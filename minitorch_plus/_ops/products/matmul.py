"""Products of matrices, and of stacks of them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._core import Array
from ..._core.dtypes import bool_
from ..._core.strides import broadcast_shape
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference import matmul as kernels
from ..._kernels.reference import sparse
from ..arguments import require_tensor
from ..forms import deliver

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Matmul(Op):
    """Both inputs have at least two dimensions."""

    saves_crossed = True

    def forward(self, a: Array, b: Array) -> Array:
        return kernels.matmul(a, b, None)

    def forward_sparse(self, a: Any, b: Any) -> Any:
        return sparse.matmul(a, b)

    def backward(self, grad: Tensor) -> Gradients:
        grad_a = grad @ self.input(1).mH if self.needs(0) else None
        if not self.needs(1):
            return grad_a
        a = self.input(0)
        if len(self.input_shape(1)) == 2:  # the sum over the batch is part of the product
            a, grad = a.flatten(0, -2), grad.flatten(0, -2)
        return grad_a, a.mH @ grad

    def fused_backward(self, grad: Array) -> Any:
        shared = self.needs(1) and len(self.input_shape(1)) < grad.ndim
        if shared or grad.dtype.char not in "fd":
            return NotImplemented
        return (
            kernels.matmul(grad, self.input_array(1).swapaxes(-1, -2), None)
            if self.needs(0)
            else None,
            kernels.matmul(self.input_array(0).swapaxes(-1, -2), grad, None)
            if self.needs(1)
            else None,
        )


def check_same_dtype(name: str, first: Tensor, *others: Tensor | None) -> None:
    """Products don't promote: raises unless all the tensors given have one numeric dtype."""
    kind = first._dtype
    for other in others:
        if other is not None and getattr(other, "_dtype", None) is not kind:
            require_tensor(other, name, "other")
            raise RuntimeError(
                f"{name}: expected all operands to have the same dtype, "
                f"but got {kind} and {other.dtype}"
            )
    if kind is bool_:
        raise NotImplementedError(f"{name} is not implemented for {bool_}")


@public
def matmul(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The matrix product. Leading dimensions broadcast, and a vector counts as a row or a column.

    Example:
        >>> (torch.ones(5, 2, 3) @ torch.ones(3)).shape
        torch.Size([5, 2])
    """
    require_tensor(other, "matmul", "other")
    check_same_dtype("matmul", input, other)
    left, right = input._spec.shape, other._spec.shape
    if not left or not right or left[-1] != right[-min(len(right), 2)]:
        raise RuntimeError(
            f"mat1 and mat2 shapes cannot be multiplied ({'x'.join(map(str, left)) or 'scalar'} "
            f"and {'x'.join(map(str, right)) or 'scalar'})"
        )
    if len(left) > 1 and len(right) > 1:
        if left[:-2] != right[:-2]:
            broadcast_shape(left[:-2], right[:-2])
        return deliver(apply(Matmul(), input, other), out)
    a = input.unsqueeze(0) if len(left) == 1 else input
    b = other.unsqueeze(1) if len(right) == 1 else other
    result = apply(Matmul(), a, b).squeeze([-2] * (len(left) == 1) + [-1] * (len(right) == 1))
    result._view = None  # no one else holds the product
    return deliver(result, out)
