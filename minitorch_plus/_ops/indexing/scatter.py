"""Writes along one dimension, at an index for each element of the source."""

from __future__ import annotations

from ..._core import Array, dtypes
from ..._dispatch import (
    Gradients,
    OpNode,
    Tensor,
    Write,
    bind,
    is_tensor,
    linear_in,
    public,
    shifting,
)
from ..._kernels.reference import indexing
from ..arguments import Operand, as_number, wrap_dim
from ..copying.copy import row_major_copy
from ..forms import deliver_uncast
from .checks import (
    check_index_along,
    in_bounds,
    require_apart,
    require_index,
    require_same_dtype,
    with_a_dim,
)


class Scatter(Write):
    """The source has the shape of the index."""

    dim: int
    accumulate: bool
    widens = False
    saves = (2,)
    launches_once = True
    jvp, batch = linear_in(0, 1), shifting("dim")

    def forward(self, out: Array, source: Array, index: Array) -> None:
        index = in_bounds(index, out, self.dim)
        if self.accumulate:
            indexing.scatter_add(out, self.dim, index, source)
        else:
            indexing.scatter(out, self.dim, index, source)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        index, rest = node.input(2), grad
        if node.needs(0) and not self.accumulate:
            rest = grad.scatter(self.dim, index, 0)
        return rest, grad.gather(self.dim, index) if node.needs(1) else None


def scatter_operands(
    input: Tensor, dim: int, index: Tensor, src: Operand | None, name: str
) -> tuple[Tensor, int, Tensor, Tensor]:
    """The arguments, checked, with at least one dimension and ``src`` in the index's shape."""
    require_apart(input, index, src)
    dim, target, index = wrap_dim(dim, input.ndim), with_a_dim(input), with_a_dim(index)
    if is_tensor(src):
        require_same_dtype(input, src, name)
        source = with_a_dim(src)
    else:
        source = input.new_full((), as_number(src)).expand(index.shape)
    if not index.numel():
        nothing = (0,) * target.ndim
        index = index.new_empty(nothing, dtype=dtypes.int64)
        return target, dim, index, source.flatten()[:0].view(nothing)
    require_index(index, name)
    shape, offered = index._spec.shape, source._spec.shape
    check_index_along(target._spec.shape, dim, shape, name)
    if shape != offered:
        if len(shape) != len(offered) or any(map(int.__gt__, shape, offered)):
            raise RuntimeError(
                f"{name}(): expected index {list(shape)} to have as many dimensions as src "
                f"{list(offered)}, and to be no larger"
            )
        source = source[tuple(map(slice, shape))]
    return target, dim, index, source


@public
def scatter_(
    input: Tensor,
    dim: int,
    index: Tensor,
    src: Operand | None = None,
    *,
    value: Operand | None = None,
    reduce: str | None = None,
) -> Tensor:
    """Like ``scatter``, but overwrites its input and returns it."""
    if (src is None) == (value is None):
        raise TypeError("scatter() takes either src or value")
    if reduce not in (None, "add", "multiply"):
        raise RuntimeError(f"reduce argument must be either add or multiply, not {reduce!r}")
    given = as_number(value) if src is None else src
    target, dim, index, source = scatter_operands(input, dim, index, given, "scatter")
    if reduce == "multiply":
        target.scatter_reduce_(dim, index, source, "prod")
    else:
        bind(Scatter(dim, reduce == "add"), target, source, index)
    return input


@public
def scatter(
    input: Tensor,
    dim: int,
    index: Tensor,
    src: Operand | None = None,
    *,
    value: Operand | None = None,
    reduce: str | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The reverse of ``gather``: for a matrix and ``dim=1``, ``out[i, index[i, j]] = src[i, j]``.

    Where ``index`` repeats a position, any of its values may win.

    Args:
        input: The tensor to start from. The result is a copy, of the same shape.
        index: The positions along ``dim``, with as many dimensions as ``input``.
        src: The values, no smaller than ``index`` in any dimension; or one number.
        value: That number, by keyword.
        reduce: ``"add"`` or ``"multiply"`` combines each value with what was there.

    Example:
        >>> torch.zeros(2, 3).scatter(1, torch.tensor([[2], [0]]), 1.0)
        tensor([[0., 0., 1.],
                [1., 0., 0.]])
    """
    require_apart(out, index, src)
    return deliver_uncast(
        scatter_(row_major_copy(input), dim, index, src, value=value, reduce=reduce), out
    )


@public
def scatter_add_(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """Like ``scatter_add``, but overwrites its input and returns it."""
    return scatter_(input, dim, index, src, reduce="add")


@public
def scatter_add(
    input: Tensor, dim: int, index: Tensor, src: Tensor, *, out: Tensor | None = None
) -> Tensor:
    """``scatter`` that adds: for a vector, ``out[index[i]] += src[i]``. Repeats add up.

    Args:
        input: The tensor to start from. The result is a copy, of the same shape.
        index: The positions along ``dim``, with as many dimensions as ``input``.
        src: The values, no smaller than ``index`` in any dimension.

    Example:
        >>> torch.zeros(3).scatter_add(0, torch.tensor([0, 2, 2]), torch.tensor([1.0, 2.0, 3.0]))
        tensor([1., 0., 5.])
    """
    require_apart(out, index, src)
    return deliver_uncast(scatter_add_(row_major_copy(input), dim, index, src), out)
