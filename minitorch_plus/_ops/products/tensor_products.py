"""Products of tensors with any number of dimensions."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from ..._core.strides import broadcast_shape
from ..._dispatch import Tensor, is_tensor, public
from ..arguments import wrap_dim, wrap_dims
from ..forms import deliver
from ..shaping.stack import stack
from .contraction import contract
from .linear import linear
from .matmul import check_same_dtype


@public
def tensordot(
    a: Tensor,
    b: Tensor,
    dims: int | Sequence[Sequence[int]] | Tensor = 2,
    out: Tensor | None = None,
) -> Tensor:
    """Sums the products over pairs of dimensions, and keeps the others: ``a``'s, then ``b``'s.

    ``dims`` is two lists of dimensions, or a count: the last of ``a`` with the first of ``b``.
    """
    if a._dtype is not b._dtype:
        check_same_dtype("tensordot", a, b)
    pairs: Any = dims
    if is_tensor(dims):
        pairs = dims.item() if dims.numel() == 1 else dims.tolist()
    if isinstance(pairs, int) and 0 <= pairs <= min(a.ndim, b.ndim):
        pairs = range(-pairs, 0), range(pairs)
    if not isinstance(pairs, tuple | list) or len(pairs) != 2:
        raise RuntimeError(
            f"tensordot expects dims to be two lists, or a count from 0 to "
            f"{min(a.ndim, b.ndim)}, but got dims={pairs}"
        )
    of_a, of_b = wrap_dims(pairs[0], a.ndim), wrap_dims(pairs[1], b.ndim)
    if len(of_a) != len(of_b):
        raise RuntimeError(f"tensordot: both dimension lists should have one length, not {pairs}")
    partners = dict(zip(of_b, of_a, strict=True))
    left = tuple(range(a.ndim))
    right = tuple(partners.get(axis, a.ndim + axis) for axis in range(b.ndim))
    kept = tuple(label for label in left + right if label not in of_a)
    return deliver((contract if kept else contract_fully)((a, b), (left, right), kept), out)


@public
def contract_fully(*arguments: Any) -> Tensor:
    """A contraction to one number, which autocast leaves as precise as ``dot``."""
    return contract(*arguments)


@public
def inner(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Sums the products over the last dimension of both. With a 0-d tensor, it multiplies."""
    if not input.ndim or not other.ndim:
        return deliver(input * other, out)
    if input.shape[-1] != other.shape[-1]:
        raise RuntimeError(
            f"inner(): the last dimension must match, but got shapes {list(input.shape)} "
            f"and {list(other.shape)}"
        )
    return tensordot(input, other, ([-1], [-1]), out)


@public
def kron(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The Kronecker product: a copy of ``other``, scaled, in the place of each element."""
    ndim = max(input.ndim, other.ndim)
    blocks, within = ((1,) * (ndim - x.ndim) + tuple(x.shape) for x in (input, other))
    a = input.reshape([size for n in blocks for size in (n, 1)])
    b = other.reshape([size for n in within for size in (1, n)])
    return deliver((a * b).reshape([m * n for m, n in zip(blocks, within, strict=True)]), out)


@public
def cross(
    input: Tensor, other: Tensor, dim: int | None = None, *, out: Tensor | None = None
) -> Tensor:
    """The cross product of 3-vectors along ``dim``; by default the first dimension of size 3.

    The other arguments are those of ``linalg.cross``.

    Args:
        dim: The dimension of the vectors. Leaving it out is deprecated.

    Example:
        >>> torch.cross(torch.tensor([1, 0, 0]), torch.tensor([0, 1, 0]), dim=0)
        tensor([0, 0, 1])
    """
    check_same_dtype("cross", input, other)
    shapes = f"shapes {list(input.shape)} and {list(other.shape)}"
    if input.ndim != other.ndim or 3 not in input.shape:
        raise RuntimeError(f"cross: expected equal ranks and a dimension of size 3, not {shapes}")
    axis = input.shape.index(3) if dim is None else wrap_dim(dim, input.ndim)
    if dim is None and axis != input.ndim - 1:
        warnings.warn(f"cross without dim is deprecated; it chose dim={axis}", stacklevel=3)
    if not input.shape[axis] == other.shape[axis] == 3:
        raise RuntimeError(f"cross: dimension {dim} must have length 3, but got {shapes}")
    broadcast_shape(input.shape, other.shape)
    a, b = input.unbind(axis), other.unbind(axis)
    parts = [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]
    return deliver(stack(parts, axis), out)


@public
def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """``input1 @ weight[k] @ input2 + bias[k]`` for each output feature ``k``.

    The inputs are ``(*, in1)`` and ``(*, in2)``, the weight ``(out, in1, in2)``.
    """
    check_same_dtype("bilinear", input1, input2, weight, bias)
    if (
        weight.ndim != 3
        or input1.shape[:-1] != input2.shape[:-1]
        or (*input1.shape[-1:], *input2.shape[-1:]) != weight.shape[1:]
        or (bias is not None and bias.shape != weight.shape[:1])
    ):
        given = [list(x.shape) for x in (input1, input2, weight, bias) if x is not None]
        raise RuntimeError(
            f"bilinear: expected shapes (*, in1), (*, in2), (out, in1, in2) and (out), not {given}"
        )
    half = linear(input2, weight.flatten(0, 1)).unflatten(-1, weight.shape[:2])
    result = (half @ input1.unsqueeze(-1)).squeeze(-1)
    return result if bias is None else result + bias
