"""Where the elements that are not zero lie."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, overload

from ..._core import Array, dtypes
from ..._core.arrays import namespace
from ..._dispatch import public
from ..._dispatch.adapter import Op, apply
from ..forms import deliver

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Nonzero(Op):
    differentiable = False

    def forward(self, x: Array) -> Array:
        xp = namespace(x)
        mask = x if x.dtype.kind == "b" else x != 0
        if not x.ndim:
            return xp.empty((int(mask), 0), xp.int64)
        return xp.stack(mask.nonzero(), 1)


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
    """A row of coordinates for each element that is not zero; ``as_tuple``, a vector per dim.

    Example:
        >>> torch.tensor([[0, 3], [4, 0]]).nonzero().tolist()
        [[0, 1], [1, 0]]
    """
    if out is not None and (as_tuple or out.dtype is not dtypes.int64):
        raise RuntimeError(f"nonzero: out ({out.dtype}) must be int64, and as_tuple must be False")
    if as_tuple:
        return apply(Nonzero(), input if input.ndim else input[None]).unbind(1)
    return deliver(apply(Nonzero(), input), out)


@public
def argwhere(input: Tensor) -> Tensor:
    """The same as ``nonzero``."""
    return apply(Nonzero(), input)


@public
def nonzero_static(
    input: Tensor, *, size: int, fill_value: int = -1, out: Tensor | None = None
) -> Tensor:
    """``nonzero`` cut, or padded with ``fill_value``, to ``size`` rows."""
    result = input.new_full((size, input.ndim), fill_value, dtype=dtypes.int64)
    found = argwhere(input)[:size]
    result[: len(found)] = found
    return deliver(result, out)
