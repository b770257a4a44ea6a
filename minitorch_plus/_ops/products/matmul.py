"""Products of matrices, and of stacks of them."""

from __future__ import annotations

from typing import Any, cast

from ..._core import SPARSE, Array, Spec
from ..._core.dtype import dtype
from ..._core.dtypes import bool_
from ..._core.strides import broadcast_shape
from ..._dispatch import (
    CROSSED,
    Batch,
    Gradients,
    OpNode,
    Primitive,
    Tensor,
    bilinear,
    bind,
    broadcasting,
    is_sparse,
    public,
    require_tensor,
)
from ..._kernels.reference import matmul as kernels
from ..arguments import tensor_arguments
from ..forms import deliver
from ..pointwise.pointwise import conj
from ..views.reshape import unshared


class Matmul(Primitive):
    """Products of matrices, of which either may be read as its transpose, with no view made.

    Attributes:
        unrounded: The product of 16-bit floats stays in float32, for a sum that is rounded later.
    """

    transposes_a: bool = False
    transposes_b: bool = False
    unrounded: bool = False
    saves = CROSSED
    widens = False
    launches_once = True
    jvp = bilinear

    def infer(self, a: Spec, b: Spec) -> Any:
        require_one_dtype("matmul", a.dtype, b.dtype)
        left = (*a.shape[:-2], *a.shape[:-3:-1]) if self.transposes_a else a.shape
        right = (*b.shape[:-2], *b.shape[:-3:-1]) if self.transposes_b else b.shape
        if not left or not right or left[-1] != right[-min(len(right), 2)]:
            sizes = ["x".join(map(str, shape)) or "scalar" for shape in (left, right)]
            raise RuntimeError(f"mat1 and mat2 shapes cannot be multiplied ({' and '.join(sizes)})")
        kind = a.dtype._wide if self.unrounded else a.dtype
        if (a.ndim, b.ndim) == (1, 2) and SPARSE not in (a.form, b.form):
            return a.like(right[1:], kind)
        if 1 in (a.ndim, b.ndim):
            return NotImplemented
        return a.like((*broadcast_shape(left[:-2], right[:-2]), left[-2], right[-1]), kind)

    def decompose(self, a: Tensor, b: Tensor) -> Tensor:
        if (a.ndim, b.ndim) == (2, 1) and not (is_sparse(a) or is_sparse(b)):
            return bind(Matmul(False, True, self.unrounded), b, a)
        vectors = [dim for dim, x in ((-2, a), (-1, b)) if x.ndim == 1]
        product = bind(self, a[None] if a.ndim == 1 else a, b[:, None] if b.ndim == 1 else b)
        return unshared(product.squeeze(vectors))

    def forward(self, a: Array, b: Array) -> Array:
        if a.ndim == 1:
            return cast(Array, self.forward(a[None], b)[0])
        a = a.swapaxes(-1, -2) if self.transposes_a else a
        b = b.swapaxes(-1, -2) if self.transposes_b else b
        return kernels.wide_matmul(a, b) if self.unrounded else kernels.matmul(a, b, None)

    def decompose_sparse(self, a: Tensor, b: Tensor) -> Tensor:
        from ..sparse.sparse_matmul import SparseMatmul  # whose derivative has dense products

        a, b = a.mT if self.transposes_a else a, b.mT if self.transposes_b else b
        return bind(SparseMatmul(False), a, b)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        flip_a, flip_b = self.transposes_a, self.transposes_b
        grad_a = grad_b = None
        if self.unrounded:
            grad = grad.to(node.input_spec(0).dtype)
        if node.needs(0):
            b = conj(node.input(1))
            grad_a = (
                _product(b, flip_b, grad, True) if flip_a else _product(grad, False, b, not flip_b)
            )
        if node.needs(1):
            a = conj(node.input(0))
            if node.input_spec(1).ndim == 2 < a._spec.ndim and not flip_a:
                a, grad = a.flatten(0, -2), grad.flatten(0, -2)  # the product sums over the batch
            elif a._spec.ndim == 1:
                a, grad = a[None], grad[None]
            grad_b = (
                _product(grad, True, a, flip_a) if flip_b else _product(a, not flip_a, grad, False)
            )
        return grad_a, grad_b

    def batch(self, batch: Batch) -> Tensor:
        a, b = batch.operands
        if batch.specs[0].ndim == 1:
            return bind(self, a if batch.only(0) else batch.whole().unsqueeze(1), b)
        if batch.only(1) and a.ndim == 2:  # transposed, it is one large product and not many
            flipped = Matmul(not self.transposes_b, not self.transposes_a, self.unrounded)
            return bind(flipped, b, a).mT
        product: Tensor = broadcasting(self, batch)
        return product


def _product(a: Tensor, transposes_a: bool, b: Tensor, transposes_b: bool) -> Tensor:
    return bind(Matmul(transposes_a, transposes_b), a, b)


def require_one_dtype(name: str, kind: dtype, *others: dtype) -> None:
    """Products don't promote, and have no boolean form."""
    for other in others:
        if other is not kind:
            raise RuntimeError(
                f"{name}: expected all operands to have the same dtype, but got {kind} and {other}"
            )
    if kind is bool_:
        raise NotImplementedError(f"{name} is not implemented for {bool_}")


def check_same_dtype(name: str, *operands: Tensor | None) -> None:
    """``require_one_dtype`` for tensors, leaving out any None."""
    given = [x for x in operands if x is not None]
    require_one_dtype(name, *[x._dtype for x in tensor_arguments(given, name)])


@public
def matmul(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    r"""The matrix product, which ``@`` stands for: :math:`y_{ij} = \sum_k a_{ik} b_{kj}`.

    Leading dimensions broadcast. A vector counts as a row on the left and as a column on the right,
    and the result then lacks that dimension.

    Args:
        input: ``(*, n, k)`` or ``(k,)``.
        other: ``(*, k, m)`` or ``(k,)``, of the same dtype. For matrices, the result is
            ``(*, n, m)``.

    Example:
        >>> torch.tensor([[1, 2], [3, 4]]) @ torch.tensor([10, 1])
        tensor([12, 34])
        >>> (torch.ones(5, 2, 3) @ torch.ones(3, 4)).shape
        torch.Size([5, 2, 4])
    """
    require_tensor(other, "matmul", "other")  # the operator passes numbers on
    return deliver(bind(Matmul(), input, other), out)
