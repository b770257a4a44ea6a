"""From coordinates and values to every element."""

from __future__ import annotations

from ..._core import Array, CooArray, Spec
from ..._core.dtypes import DTypeLike
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, is_sparse
from ..._kernels.reference import sparse
from .coalesce import merged


class ToDense(Primitive):
    masked_grad: bool | None
    saves = (0,)

    def infer(self, x: Spec) -> Spec:
        return x.like()

    def forward_sparse(self, x: CooArray) -> Array:
        return sparse.to_dense(x)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return to_dense_backward(grad, node.input(), self.masked_grad)


def to_dense(
    input: Tensor, dtype: DTypeLike | None = None, *, masked_grad: bool | None = None
) -> Tensor:
    """A dense tensor with the same elements; the input itself, if it is dense.

    Args:
        masked_grad: Unless this is False, the gradient covers only the stored entries.

    Example:
        >>> torch.sparse_coo_tensor([[1, 3]], [7.0, 8.0], (4,)).to_dense()
        tensor([0., 7., 0., 8.])
    """
    dense = bind(ToDense(masked_grad), input) if is_sparse(input) else input
    return dense if dtype is None else dense.to(dtype=dtype)


def to_dense_backward(grad: Tensor, input: Tensor, masked_grad: bool | None = None) -> Tensor:
    """The gradient of ``input.to_dense()``, which has the input's layout."""
    if not is_sparse(input):
        return grad.to_dense()
    if masked_grad is False:
        return grad.to_sparse(layout=input.layout, dense_dim=input.dense_dim())
    return grad.sparse_mask(merged(input.detach()))
