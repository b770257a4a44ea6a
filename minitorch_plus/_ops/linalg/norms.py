"""Norms of matrices, and condition numbers."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..._core.dtypes import DTypeLike, as_dtype
from ..._core.promotion import promote_types
from ..._dispatch import Tensor, public
from ..arguments import Dims, int_tuple, wrap_dims
from ..forms import deliver
from ..reduction.checks import require_out_dtype
from ..reduction.vector_norm import vector_norm
from .checks import check_dtype, check_matrix, check_square
from .inverse import inv_ex
from .svd import svdvals

ORDERS = ("fro", "nuc", 1, -1, 2, -2, math.inf, -math.inf)


def _check_order(name: str, ord: float | str) -> None:
    if ord not in ORDERS:
        raise RuntimeError(f"{name}: Order {ord!r} not supported; it must be one of {ORDERS}")


@public
def matrix_norm(
    input: Tensor,
    ord: float | str = "fro",
    dim: Sequence[int] = (-2, -1),
    keepdim: bool = False,
    *,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """A norm of the matrices whose rows and columns are the two dimensions of ``dim``.

    ``ord`` is ``"fro"`` (the root of the sum of squares), ``"nuc"`` (the sum of the singular
    values), or the largest of: the singular values (2), the columns' absolute sums (1), or the
    rows' (``inf``). A negative order takes the smallest instead.
    """
    name = "linalg.matrix_norm"
    check_matrix(name, input, any_dtype=True)
    check_dtype(name, input, halves_too=True)
    _check_order(name, ord)
    axes = wrap_dims(dim, input.ndim)
    if len(axes) != 2:
        raise RuntimeError(f"{name}: dim must be a 2-tuple. Got {dim}")
    kind = input.dtype if dtype is None else as_dtype(dtype)
    if kind.is_complex != input.is_complex() or promote_types(input.dtype, kind) is not kind:
        raise RuntimeError(f"{name}: dtype {kind} is narrower than {input.dtype}, or another kind")
    matrices = input.to(kind).movedim(axes, (-2, -1))

    if ord == "fro":
        result = vector_norm(matrices, 2, (-2, -1))
    elif isinstance(ord, str):
        result = svdvals(matrices).sum(-1)
    else:
        summed = -2 if abs(ord) == 1 else -1
        sizes = svdvals(matrices) if abs(ord) == 2 else vector_norm(matrices, 1, summed)
        result = sizes.amin(-1) if ord < 0 else sizes.amax(-1) if sizes.shape[-1] else sizes.sum(-1)
    if keepdim:
        result = result.unsqueeze(min(axes)).unsqueeze(max(axes))
    require_out_dtype(out, result, name)
    return deliver(result, out)


@public
def norm(
    input: Tensor,
    ord: float | str | None = None,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """``vector_norm`` over one dimension, or ``matrix_norm`` over two.

    With neither ``ord`` nor ``dim``, it is the 2-norm of all the elements.

    Args:
        input: A floating-point or complex tensor.
        ord: For vectors, the power :math:`p`, 2 by default. For matrices, ``"fro"`` by default,
            ``"nuc"``, or plus or minus 1, 2 or ``inf``.
        dim: One dimension for vectors, or two for matrices. The result lacks them.
        dtype: The dtype to work in, which may not be narrower than the input's.

    Example:
        >>> torch.linalg.norm(torch.tensor([[3.0, 4.0], [0.0, 1.0]]), dim=1)
        tensor([5., 1.])
    """
    axes = tuple(range(input.ndim)) if dim is None else int_tuple((dim,), "dim")
    if len(axes) not in (1, 2) and (dim is not None or ord is not None):
        raise RuntimeError(
            f"linalg.norm: Expected to reduce 1 or 2 dimensions, but got dim={dim} for a tensor "
            f"of shape {list(input.shape)}"
        )
    if isinstance(ord, str) or (ord is not None and len(axes) == 2):
        return matrix_norm(input, ord, axes, keepdim, dtype=dtype, out=out)
    return vector_norm(input, 2 if ord is None else ord, dim, keepdim, dtype=dtype, out=out)


@public
def cond(input: Tensor, p: float | str | None = None, *, out: Tensor | None = None) -> Tensor:
    """The norm of a matrix times that of its inverse, in an order ``p`` of ``matrix_norm``.

    The default, 2, is the ratio of the extreme singular values. Only 2 and -2 take matrices that
    are not square.
    """
    p = 2 if p is None else p
    check_matrix("linalg.cond", input)
    _check_order("linalg.cond", p)
    if p not in (2, -2):
        check_square("linalg.cond", input)
    if not input.numel():
        return deliver(input.real.sum((-2, -1)), out)
    if p in (2, -2):
        values = svdvals(input)
        largest, smallest = values[..., 0], values[..., -1]
        return deliver(largest / smallest if p == 2 else smallest / largest, out)
    inverse, info = inv_ex(input)
    inverse = inverse.masked_fill(info[..., None, None] != 0, 0)
    product = matrix_norm(input, p) * matrix_norm(inverse, p)
    return deliver(product.masked_fill(info != 0, math.inf), out)
