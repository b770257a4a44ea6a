"""Scatters that combine the values that land on one element."""

from __future__ import annotations

from ..._core import Array, Spec, dtypes, namespace
from ..._dispatch import ALL, Gradients, OpNode, Primitive, Tensor, bind, public, shifting
from ..._kernels.reference import copying, indexing
from ..copying.copy import row_major_copy
from ..forms import deliver_uncast, in_place
from .checks import in_bounds, require_apart, shaped_like
from .scatter import scatter_operands
from .slice_writes import slice_operands

_UFUNCS = {"prod": "multiply", "amax": "maximum", "amin": "minimum"}
_OTHER_NAMES = {"max": "amax", "min": "amin"}


class ScatterReduce(Primitive):
    """A product or an extreme. The source has the shape of the index."""

    dim: int
    reduce: str
    include_self: bool
    saves = ALL
    saves_result = True
    batch = shifting("dim")

    def infer(self, x: Spec, source: Spec, index: Spec) -> Spec:
        return x.like()

    def forward(self, x: Array, source: Array, index: Array) -> Array:
        result, index = copying.copy(x), in_bounds(index, x, self.dim)
        if not self.include_self:  # an extreme may start from any one of its candidates
            start = namespace(x).ones_like(source) if self.reduce == "prod" else source
            indexing.scatter(result, self.dim, index, start)
        indexing.scatter_reduce(result, self.dim, index, source, _UFUNCS[self.reduce])
        return result

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        dim, x, source, index = self.dim, node.input(0), node.input(1), node.input(2)
        if self.reduce == "prod":
            start = x if self.include_self else x.scatter(dim, index, 1)
            of_x, of_source = _products_of_others(start, dim, index, source)
        else:
            result = node.result()
            of_x, of_source = x == result, source == result.gather(dim, index)
            grad = grad / of_x.long().scatter_add(dim, index, of_source.long())  # ties share
        to_x = grad * of_x.conj()
        return (
            to_x if self.include_self else to_x.scatter(dim, index, 0),
            grad.gather(dim, index) * of_source.conj(),
        )


def _products_of_others(x: Tensor, dim: int, index: Tensor, source: Tensor) -> list[Tensor]:
    """For each factor in ``x`` and in ``source``, the product of those that it meets."""

    def parts(factors: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        zero = factors == 0
        return factors.masked_fill(zero, 1), zero.long(), factors.masked_fill(~zero, 0)

    # Zeros can't be divided out. They are counted, and summed so that a lone one keeps its history.
    own, theirs = parts(x), parts(source)
    totals = [
        mine.scatter_reduce(dim, index, other, reduce)
        for mine, other, reduce in zip(own, theirs, ("prod", "sum", "sum"), strict=True)
    ]
    results = []
    for mine, (product, count, zeros) in (
        (own, totals),
        (theirs, [total.gather(dim, index) for total in totals]),
    ):
        others = count - mine[1]
        results.append(product / mine[0] * ((others == 0) + (others == 1) * (zeros - mine[2])))
    return results


def _reduced(
    input: Tensor, dim: int, index: Tensor, source: Tensor, reduce: str, include_self: bool
) -> Tensor:
    reduce = _OTHER_NAMES.get(reduce, reduce)
    if reduce not in ("sum", "mean", *_UFUNCS):
        raise RuntimeError(f"reduce must be either sum, prod, mean, amax or amin, not {reduce!r}")
    ordered, kind = reduce in ("amax", "amin"), input._dtype
    if (ordered and kind.is_complex) or (reduce == "mean" and kind is dtypes.bool_):
        raise NotImplementedError(f"the reduction {reduce} is not implemented for {kind}")
    if reduce in _UFUNCS:
        return bind(ScatterReduce(dim, reduce, include_self), input, source, index)
    start = row_major_copy(input) if include_self else input.scatter(dim, index, 0)
    total = start.scatter_add_(dim, index, source)
    if reduce == "sum":
        return total
    counts = index.new_full(input.shape, int(include_self))
    counts = counts.scatter_(dim, index, 1, reduce="add").clamp(min=1)
    return total / counts if kind._differentiable else (total // counts).to(kind)


@public
def scatter_reduce(
    input: Tensor,
    dim: int,
    index: Tensor,
    src: Tensor,
    reduce: str,
    *,
    include_self: bool = True,
    out: Tensor | None = None,
) -> Tensor:
    """``scatter`` that takes the ``sum``, ``prod``, ``mean``, ``amax`` or ``amin`` of each group.

    The other arguments are those of ``scatter_add``.

    Args:
        reduce: The name of the reduction.
        include_self: Whether a group, which is the values sent to one element, also has what was
            there.

    Example:
        >>> src, index = torch.tensor([1, 5, 2]), torch.tensor([0, 0, 1])
        >>> torch.tensor([3, 3]).scatter_reduce(0, index, src, "amax").tolist()
        [5, 3]
    """
    require_apart(out, index, src)
    operands = scatter_operands(input, dim, index, src, "scatter_reduce")
    return deliver_uncast(shaped_like(_reduced(*operands, reduce, include_self), input), out)


@public
def index_reduce(
    input: Tensor,
    dim: int,
    index: Tensor,
    source: Tensor,
    reduce: str,
    *,
    include_self: bool = True,
    out: Tensor | None = None,
) -> Tensor:
    """``index_add`` with the ``prod``, ``mean``, ``amax`` or ``amin`` of ``scatter_reduce``."""
    if reduce not in ("mean", *_UFUNCS):
        raise RuntimeError(f"reduce must be one of prod, mean, amax or amin, not {reduce!r}")
    target, dim, index, source = slice_operands(input, dim, index, source, "index_reduce")
    index = index.view(len(index), *[1] * (source.ndim - 1 - dim)).expand(source.shape)
    result = _reduced(target, dim, index, source, reduce, include_self)
    return deliver_uncast(shaped_like(result, input), out)


scatter_reduce_ = in_place(scatter_reduce)
index_reduce_ = in_place(index_reduce)
