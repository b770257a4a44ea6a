"""Reads and writes the elements that a mask picks."""

from __future__ import annotations

from ..._core import Array
from ..._core.strides import broadcast_shape
from ..._dispatch import Gradients, OpNode, Tensor, Write, bind, linear_in, public
from ..copying.copy import row_major_copy
from ..forms import deliver_uncast
from .checks import require_apart, require_mask, require_same_dtype, with_a_dim
from .index import index


class MaskedScatter(Write):
    """The mask has the target's shape, and the source is a vector."""

    saves = (1,)
    widens = False
    jvp = linear_in(0, 2)

    def forward(self, out: Array, mask: Array, source: Array) -> None:
        if source.size < (count := int(mask.sum())):
            raise RuntimeError(
                f"Number of elements of source ({source.size}) < number of ones in mask ({count})"
            )
        out[mask] = source[:count].copy()  # it may be a view of the target

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        mask, to_source = node.input(1), None
        if node.needs(2):  # elements outside the mask go to a spare first place
            places = mask.flatten().cumsum(0) * mask.flatten()
            to_source = grad.new_zeros(node.input_spec(2).size + 1)
            to_source = to_source.index_add_(0, places, grad.flatten())[1:]
        return grad.masked_fill(mask, 0), None, to_source


@public
def masked_select(input: Tensor, mask: Tensor, *, out: Tensor | None = None) -> Tensor:
    """A vector of the elements where ``mask`` is true, in row-major order. It is a copy.

    Args:
        input: The tensor to pick from.
        mask: Bools, which broadcast with the input.

    Example:
        >>> x = torch.tensor([[1, 5], [7, 2]])
        >>> x.masked_select(x > 3)
        tensor([5, 7])
    """
    require_mask(mask, "masked_select")
    require_apart(out, input, mask)
    shape = broadcast_shape(input.shape, mask.shape, (1,))
    return deliver_uncast(index(input.expand(shape), [mask.expand(shape)]), out)


@public
def masked_scatter_(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    """Like ``masked_scatter``, but overwrites its input and returns it."""
    require_mask(mask, "masked_scatter")
    require_same_dtype(input, source, "masked_scatter")
    target = with_a_dim(input)
    bind(MaskedScatter(), target, with_a_dim(mask.expand(input.shape)), source.flatten())
    return input


@public
def masked_scatter(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    """A copy with the elements of ``source``, one after another, where ``mask`` is true.

    Args:
        input: The tensor to start from.
        mask: Bools, which broadcast with the input.
        source: At least as many elements as the mask has true ones, in any shape.

    Example:
        >>> mask = torch.tensor([True, False, False, True])
        >>> torch.zeros(4).masked_scatter(mask, torch.tensor([7.0, 8.0]))
        tensor([7., 0., 0., 8.])
    """
    whole = input.expand(broadcast_shape(input.shape, mask.shape))
    return masked_scatter_(row_major_copy(whole), mask, source)
