"""The affine map of a fully connected layer."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec
from ..._dispatch import (
    CROSSED,
    Batch,
    Gradients,
    Kernel,
    OpNode,
    Primitive,
    Tensor,
    bilinear,
    bind,
    bind_several,
    decomposed,
    exact,
    public,
)
from ..._kernels.reference import matmul as kernels
from ..forms import deliver
from .linear_backward import LinearBackward, is_tiny
from .matmul import require_one_dtype


class Linear(Primitive):
    saves = CROSSED
    widens = False
    launches_once = True
    jvp = bilinear

    def infer(self, x: Spec, weight: Spec, bias: Any) -> Any:
        if bias is not None and type(bias) is not Spec:
            raise TypeError(f"linear(): argument 'bias' must be Tensor, not {bias.__name__}")
        require_one_dtype("linear", x.dtype, weight.dtype, (bias or x).dtype)
        if not x.ndim or weight.ndim not in (1, 2) or x.shape[-1] != weight.shape[-1]:
            have, want = (s.shape[-1] if s.ndim else "no" for s in (x, weight))
            raise RuntimeError(
                f"linear: the input has {have} features (shape {list(x.shape)}) but the weight "
                f"expects {want} (shape {list(weight.shape)}): shapes cannot be multiplied"
            )
        if weight.ndim == 1 or (bias is not None and bias.shape != weight.shape[:1]):
            return NotImplemented
        return x.like((*x.shape[:-1], weight.shape[0]))

    def decompose(self, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        product = x @ weight.t()
        return product if bias is None else product + bias.expand_as(product)

    decompose_sparse = decompose

    def kernel(self, x: Spec, weight: Spec, bias: Spec | None) -> Kernel:
        if not is_tiny(x, weight.shape[0]):
            return self.forward
        return exact(lambda x, w, b: x.dot(w.T) if b is None else x.dot(w.T) + b)

    def forward(self, x: Array, weight: Array, bias: Array | None) -> Array:
        if x.ndim == 1:
            return kernels.matmul(x[None], weight.T, bias)[0]
        return kernels.matmul(x, weight.T, bias)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        by_x, by_weight, by_bias = node.wanted()
        x, weight = node.input(0) if by_weight else None, node.input(1) if by_x else None
        return bind_several(LinearBackward(by_bias), grad, x, weight)

    def batch(self, batch: Batch) -> Any:
        return bind(self, *batch.operands) if batch.only(0) else decomposed


@public
def linear(
    input: Tensor, weight: Tensor, bias: Tensor | None = None, *, out: Tensor | None = None
) -> Tensor:
    """:math:`y = x W^T + b`, from ``(*, in_features)`` to ``(*, out_features)``.

    Args:
        input: :math:`x`, with any number of leading dimensions.
        weight: :math:`W`, of shape ``(out_features, in_features)``.
        bias: :math:`b`, of shape ``(out_features,)``.

    Example:
        >>> weight = torch.tensor([[1.0, 1.0], [0.0, 3.0]])
        >>> F.linear(torch.tensor([1.0, 2.0]), weight, bias=torch.ones(2))
        tensor([4., 7.])
    """
    return deliver(bind(Linear(), input, weight, bias), out)
