"""The distance between every pair of rows."""

from __future__ import annotations

from collections.abc import Iterator

from ..._core import Array, Spec, namespace
from ..._core.strides import broadcast_shape
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, public, shifting
from ..._kernels.reference.moments import vector_norm
from ..arguments import as_float
from ..creation.matrices import triu_indices
from ..precision import require_floating
from ..products.matmul import check_same_dtype
from ..reduction.vector_norm import norm_slope
from ..shaping.cat import cat

# The differences are never all held: only about this many at a time.
DIFFERENCES_AT_ONCE = 1 << 20
MOST_ROWS_WITHOUT_MATMUL = 25
_MODES = (
    "use_mm_for_euclid_dist_if_necessary",
    "use_mm_for_euclid_dist",
    "donot_use_mm_for_euclid_dist",
)


class AllPairs(Primitive):
    """Both inputs have the same batch dimensions, and at least one element."""

    p: float
    saves = (0, 1)
    saves_result = True
    batch = shifting()

    def infer(self, a: Spec, b: Spec) -> Spec:
        return a.like((*a.shape[:-1], b.shape[-2]))

    def forward(self, a: Array, b: Array) -> Array:
        blocks = [
            vector_norm(a[..., rows, None, :] - b[..., None, :, :], self.p, (a.ndim,), False)
            for rows in _blocks(a.shape[-2], b.size)
        ]
        return namespace(a).concatenate(blocks, -2)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        a, b, distances = node.input(0), node.input(1), node.result()
        if self.p == 0:
            return a.new_zeros(a.shape), b.new_zeros(b.shape)
        grad_a, grad_b = [], b.new_zeros(())
        for rows in _blocks(a.shape[-2], b.numel()):
            differences = a[..., rows, None, :] - b[..., None, :, :]
            slopes = norm_slope(differences, distances[..., rows, :, None], self.p)
            pulls = grad[..., rows, :, None] * slopes
            grad_a.append(pulls.sum(-2))
            grad_b = grad_b - pulls.sum(-3)
        return cat(grad_a, -2), grad_b


def _blocks(rows: int, differences_per_row: int) -> Iterator[slice]:
    step = max(DIFFERENCES_AT_ONCE // differences_per_row, 1)
    return (slice(start, start + step) for start in range(0, rows, step))


def _euclidean_by_matmul(a: Tensor, b: Tensor) -> Tensor:
    squares = (a * a).sum(-1, True) + (b * b).sum(-1).unsqueeze(-2) + (a * -2) @ b.mT
    touching = squares <= 0  # where the root has no slope
    return squares.masked_fill(touching, 1).sqrt().masked_fill(touching, 0)


@public
def cdist(x1: Tensor, x2: Tensor, p: float = 2.0, compute_mode: str = _MODES[0]) -> Tensor:
    """The p-norm distance from each row of ``x1`` to each row of ``x2``.

    Args:
        x1: Shape ``(*, n, features)``.
        x2: Shape ``(*, m, features)``. The result is ``(*, n, m)``.
        p: From 0 to ``inf``.
        compute_mode: For ``p=2``, a matrix product is faster, but less exact for close points.
            By default it is used above 25 rows; ``"use_mm_for_euclid_dist"`` always uses it, and
            ``"donot_use_mm_for_euclid_dist"`` never does.

    Example:
        >>> torch.cdist(torch.zeros(1, 2), torch.tensor([[3.0, 4.0], [0.0, 1.0]])).tolist()
        [[5.0, 1.0]]
    """
    if compute_mode not in _MODES:
        raise ValueError(f"{compute_mode} is not a valid value for compute_mode: use {_MODES}")
    require_floating(x1, "cdist")
    check_same_dtype("cdist", x1, x2)
    if min(x1.ndim, x2.ndim) < 2 or x1.shape[-1] != x2.shape[-1] or not p >= 0:
        raise RuntimeError(
            "cdist expects matrices with the same number of columns, and p >= 0, but got "
            f"shapes {list(x1.shape)} and {list(x2.shape)} and p={p}"
        )
    batch = broadcast_shape(x1.shape[:-2], x2.shape[:-2])
    many = max(x1.shape[-2], x2.shape[-2]) > MOST_ROWS_WITHOUT_MATMUL
    by_matmul = p == 2 and (compute_mode == _MODES[1] or (compute_mode == _MODES[0] and many))
    if by_matmul or not (x1.numel() and x2.numel()):
        return _euclidean_by_matmul(x1, x2)
    a, b = (x.expand(*batch, *x.shape[-2:]) for x in (x1, x2))
    return bind(AllPairs(as_float(p)), a, b)


@public
def pdist(input: Tensor, p: float = 2) -> Tensor:
    """The p-norm distances between a matrix's rows: the upper triangle of ``cdist``, flattened."""
    if input.ndim != 2:
        raise RuntimeError(f"pdist only supports 2D tensors, but got shape {list(input.shape)}")
    first, second = triu_indices(len(input), len(input), 1, device=input.device)
    return cdist(input, input, p, _MODES[2])[first, second]
