"""Lengths of, and distances and angles between, matching vectors."""

from __future__ import annotations

from ..._core.promotion import common_dtype
from ..._core.strides import broadcast_shape
from ..._dispatch import Tensor, public
from ..arguments import Sizes, as_float
from ..forms import deliver
from ..reduction.vector_norm import vector_norm


@public
def pairwise_distance(
    x1: Tensor, x2: Tensor, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False
) -> Tensor:
    """The p-norm of ``x1 - x2 + eps`` along the last dimension."""
    return vector_norm(x1 - x2 + as_float(eps), p, -1, keepdim)


@public
def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-8) -> Tensor:
    r"""The cosine of the angle between vectors along ``dim``.

    .. math::

        \frac{x_1 \cdot x_2}{\max(\|x_1\|, \epsilon) \, \max(\|x_2\|, \epsilon)}

    Args:
        x1, x2: The vectors. They broadcast, and the result has their shape without ``dim``.
        eps: The least that a length counts for.

    Example:
        >>> F.cosine_similarity(torch.tensor([[2.0, 0.0]]), torch.tensor([[-5.0, 0.0]])).tolist()
        [-1.0]
    """
    kind = common_dtype(x1, x2)
    if not kind.is_floating_point or eps < 0:
        raise RuntimeError(
            f"cosine_similarity expects a floating point dtype and eps >= 0, not {kind} and {eps}"
        )
    shape = broadcast_shape(x1.shape, x2.shape)

    def direction(x: Tensor) -> Tensor:
        # Only along dim does broadcasting change a length.
        x = x.to(kind) if x.ndim == len(shape) else x.to(kind)[(None,) * (len(shape) - x.ndim)]
        if shape and x.size(dim) != shape[dim]:
            x = x.expand(shape)
        length = vector_norm(x, 2, dim, True)
        return x / (length + (eps - length.detach()).clamp(min=0))

    return (direction(x1) * direction(x2)).sum(dim)


@public
def normalize(
    input: Tensor, p: float = 2.0, dim: Sizes = 1, eps: float = 1e-12, out: Tensor | None = None
) -> Tensor:
    r"""Gives each vector along ``dim`` a length of 1: :math:`x / \max(\|x\|_p, \epsilon)`.

    Args:
        input: The vectors. The result has the same shape.
        p: The order of the norm.
        eps: The least divisor, which keeps a vector of zeros as it is.

    Example:
        >>> F.normalize(torch.tensor([[3.0, 4.0], [0.0, 2.0]]))
        tensor([[0.6000, 0.8000],
                [0.0000, 1.0000]])
    """
    return deliver(input / vector_norm(input, p, dim, True).clamp(min=eps), out)
