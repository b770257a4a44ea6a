"""Where the elements that are not zero lie."""

from __future__ import annotations

from typing import Literal, overload

from ..._core import UNKNOWN, Array, Spec, dtypes, namespace
from ..._dispatch import Primitive, Tensor, bind, public
from ..._kernels.reference.masks import true_places
from ..arguments import fill_number, new_shape
from ..forms import deliver


class Nonzero(Primitive):
    """With a ``size``, the rows are cut to that many, or padded with ``fill``."""

    size: int = UNKNOWN
    fill: int = -1
    differentiable = False

    def infer(self, x: Spec) -> Spec:
        return x.like((self.size, x.ndim), dtypes.int64)

    def forward(self, x: Array) -> Array:
        xp = namespace(x)
        mask = x if x.dtype.kind == "b" else x != 0
        found: Array = true_places(mask) if x.ndim else xp.empty((int(mask), 0), "int64")
        if self.size == UNKNOWN:
            return found
        result: Array = xp.full((self.size, x.ndim), self.fill, xp.int64)
        result[: len(found)] = found[: self.size]
        return result


@overload
def nonzero(
    input: Tensor, *, out: Tensor | None = ..., as_tuple: Literal[False] = ...
) -> Tensor: ...
@overload
def nonzero(input: Tensor, *, as_tuple: Literal[True]) -> tuple[Tensor, ...]: ...
@public
def nonzero(
    input: Tensor, *, out: Tensor | None = None, as_tuple: bool = False
) -> Tensor | tuple[Tensor, ...]:
    """The coordinates of the elements that are not zero, in row-major order.

    Args:
        input: A tensor of ``n`` dimensions, with ``z`` such elements. The result is ``(z, n)``, in
            int64.
        as_tuple: Gives ``n`` vectors of length ``z`` instead, which can index the input.

    Example:
        >>> x = torch.tensor([[0, 3], [4, 0]])
        >>> x.nonzero()
        tensor([[0, 1],
                [1, 0]])
        >>> x[x.nonzero(as_tuple=True)]
        tensor([3, 4])
    """
    if out is not None and (as_tuple or out.dtype is not dtypes.int64):
        raise RuntimeError(f"nonzero: out ({out.dtype}) must be int64, and as_tuple must be False")
    if as_tuple:
        return bind(Nonzero(), input if input.ndim else input[None]).unbind(1)
    return deliver(bind(Nonzero(), input), out)


@public
def argwhere(input: Tensor) -> Tensor:
    """The same as ``nonzero``."""
    return bind(Nonzero(), input)


@public
def nonzero_static(
    input: Tensor, *, size: int, fill_value: int = -1, out: Tensor | None = None
) -> Tensor:
    """``nonzero`` cut, or padded with ``fill_value``, to ``size`` rows."""
    op = Nonzero(new_shape((size,))[0], int(fill_number(fill_value, dtypes.int64).real))
    return deliver(bind(op, input), out)
