"""The p-norms of vectors."""

from __future__ import annotations

import math

from ..._core import Array
from ..._core.dtype import dtype
from ..._core.dtypes import DTypeLike, as_dtype
from ..._core.promotion import promote_types
from ..._dispatch import Gradients, OpNode, Tensor, bind, is_sparse, public
from ..._kernels.reference import moments
from ..arguments import Dims, as_float, as_number, reduced_axes
from ..forms import deliver
from ..precision import require_floating
from .checks import require_out_dtype
from .reduction import Reduction


class VectorNorm(Reduction):
    p: float
    saves = (0,)
    saves_result = True
    widens = False
    launches_once = True

    def result_dtype(self, kind: dtype) -> dtype:
        return kind.to_real()

    def forward(self, x: Array) -> Array:
        return moments.vector_norm(x, self.p, self.axes, self.keepdim)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        if self.p == 0:
            return None
        x, norm, grad = (
            node.input(),
            self.with_dims(node, node.result()),
            self.with_dims(node, grad),
        )
        if self.p == 2:  # with one pass over the input
            return x * (grad / norm.masked_fill(norm == 0, math.inf))
        if math.isinf(self.p):
            grad = grad / (x.abs() == norm).sum(self.axes, True).clamp(min=1)
        return grad * norm_slope(x, norm, self.p)


def norm_slope(x: Tensor, norm: Tensor, p: float) -> Tensor:
    """The derivative of ``norm``, the p-norm of ``x``, by each element; 0 where there is none."""
    if p == 1:
        return x.sgn()
    if math.isinf(p):
        return x.sgn() * (x.abs() == norm)
    ratio = x / norm.masked_fill(norm == 0, math.inf)
    if p == 2:
        return ratio
    if p > 2:
        return ratio * ratio.abs() ** (p - 2)
    return ratio.sgn() * ratio.abs().masked_fill(ratio == 0, 1) ** (p - 1)


@public
def vector_norm(
    x: Tensor,
    ord: float = 2,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
) -> Tensor:
    r""":math:`(\sum_i |x_i|^p)^{1/p}`, over some dimensions or over everything.

    Args:
        x: A floating-point or complex tensor. The result is real.
        ord: The power :math:`p`. ``inf`` or ``-inf`` gives the largest or smallest magnitude, and 0
            counts the elements that are not zero.
        dim: A dimension, or a tuple of them; by default, all.
        dtype: The dtype to work in, which may not be narrower than the input's.

    Example:
        >>> x = torch.tensor([3.0, -4.0])
        >>> torch.linalg.vector_norm(x), torch.linalg.vector_norm(x, torch.inf)
        (tensor(5.), tensor(4.))
    """
    require_floating(x, "vector_norm", complex_too=True)
    p = as_number(ord, "ord")
    if isinstance(p, complex):
        raise RuntimeError(f"vector_norm: Expected a non-complex scalar as the order, not {p}")
    if dtype is not None:
        kind = as_dtype(dtype)
        if kind.is_complex != x._dtype.is_complex or promote_types(x._dtype, kind) is not kind:
            raise RuntimeError(
                f"vector_norm: dtype should be of the input's kind ({x.dtype}) and hold it "
                f"without narrowing, but got {kind}"
            )
        x = x.to(kind)
    if is_sparse(x) and dim is None and not keepdim and p >= 0:
        x = x.to_sparse().coalesce().values()  # the zeros add nothing
        p = p if x.numel() else 1
    shape = x._spec.shape
    axes = reduced_axes(dim, len(shape))
    if (p < 0 or p == math.inf) and any(shape[axis] == 0 for axis in axes):
        raise RuntimeError(
            f"vector_norm cannot compute the {p} norm of no elements (shape {list(shape)}), "
            "because the operation does not have an identity"
        )
    result = bind(VectorNorm(axes, keepdim, as_float(p)), x)
    require_out_dtype(out, result, "vector_norm")
    return deliver(result, out)
