"""Checks attention's arguments, and brings them to the four dimensions of its kernels."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Shape, dtypes
from ..._core.strides import broadcasts_to
from ..._dispatch import Tensor, require_tensor
from ..arguments import as_float
from ..products.matmul import require_one_dtype

_NAME = "scaled_dot_product_attention"


class Operands:
    """``q``, ``k``, ``v`` and ``mask`` as ``(batch, heads, length, features)``.

    Grouped heads of key and value are repeated only if something must be broadcast or folded too.
    """

    def __init__(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        mask: Tensor | None,
        scale: float | None,
        enable_gqa: bool,
    ) -> None:
        _check(query, key, value, mask)
        q, k, v = query._spec.shape, key._spec.shape, value._spec.shape
        if enable_gqa:
            _check_groups(query, key, value)
        self.batch: Shape = q[:-2]
        shared = k[:2] == v[:2] and (k[:2] == q[:2] or (enable_gqa and k[0] == q[0]))
        if shared and len(q) == len(k) == len(v) == 4:
            self.q, self.k, self.v = query, key, value
        else:
            if enable_gqa:
                key, value = repeat_heads(key, q[-3]), repeat_heads(value, q[-3])
            self.batch = _broadcast(q[:-2], key._spec.shape[:-2], value._spec.shape[:-2])
            self.q, self.k, self.v = map(self.folded, (query, key, value))
        self.mask = None if mask is None else self._folded_mask(mask)
        self.scale = 1 / math.sqrt(q[-1] or 1) if scale is None else as_float(scale)

    def folded(self, matrices: Tensor) -> Tensor:
        """A stack of matrices, with its leading dimensions broadcast and folded into two."""
        shape = matrices._spec.shape
        if shape[:-2] != self.batch:
            matrices = matrices.expand(*self.batch, *shape[-2:])
        if len(self.batch) != 2:
            heads = self.batch[-1] if self.batch else 1
            matrices = matrices.reshape(math.prod(self.batch[:-1]), heads, *shape[-2:])
        return matrices

    def unfolded(self, result: Tensor) -> Tensor:
        """A result with the caller's leading dimensions."""
        return result if len(self.batch) == 2 else result.reshape((*self.batch, *result.shape[2:]))

    def _folded_mask(self, mask: Tensor) -> Tensor:
        scores = (*self.batch, self.q._spec.shape[2], self.k._spec.shape[2])
        if not broadcasts_to(mask._spec.shape, scores):
            raise RuntimeError(
                f"{_NAME}: attn_mask {list(mask.shape)} doesn't broadcast to {list(scores)}"
            )
        if mask._dtype is dtypes.float32 and self.q._dtype is dtypes.float64:
            mask = mask.double()
        if mask._spec.ndim < 4:
            mask = mask.reshape((1,) * (4 - mask.ndim) + tuple(mask.shape))
        return self.folded(mask) if len(self.batch) > 2 else mask


def _check(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None) -> None:
    for name, tensor in (("query", query), ("key", key), ("value", value)):
        require_tensor(tensor, _NAME, name)
    require_one_dtype(_NAME, query._dtype, key._dtype, value._dtype)
    if not query._dtype.is_floating_point:
        raise RuntimeError(f"{_NAME} needs floating-point inputs, not {query.dtype}")
    q, k, v = query._spec.shape, key._spec.shape, value._spec.shape
    if min(len(q), len(k), len(v)) < 2 or q[-1] != k[-1] or k[-2] != v[-2]:
        raise RuntimeError(
            f"{_NAME}: expected query (*, L, E), key (*, S, E) and value (*, S, Ev), "
            f"but got {list(q)}, {list(k)} and {list(v)}"
        )
    if mask is not None:
        require_tensor(mask, _NAME, "attn_mask")
        if mask._dtype not in (dtypes.bool_, dtypes.float32, query._dtype):
            raise RuntimeError(
                f"{_NAME}: attn_mask must be bool, float32 or {query.dtype}, not {mask.dtype}"
            )


def _broadcast(*shapes: Shape) -> Shape:
    if len(set(shapes)) == 1:
        return shapes[0]
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        listed = ", ".join(str(list(shape)) for shape in shapes)
        raise RuntimeError(f"{_NAME}: the sizes {listed} don't broadcast") from None


def _check_groups(query: Tensor, key: Tensor, value: Tensor) -> None:
    shapes = query._spec.shape, key._spec.shape, value._spec.shape
    if min(map(len, shapes)) < 3:
        raise IndexError(f"{_NAME}: enable_gqa needs heads, but got {list(map(list, shapes))}")
    heads = shapes[0][-3]
    for groups in (shapes[1][-3], shapes[2][-3]):
        if groups != heads and (not groups or heads % groups):
            raise RuntimeError(
                f"{_NAME}: the {groups} heads of key and value must divide the {heads} of query"
            )


def repeat_heads(shared: Tensor, heads: int) -> Tensor:
    """A key or value head for each of so many query heads."""
    groups = shared._spec.shape[-3]
    if heads == groups:
        return shared
    *batch, _, length, features = shared.shape
    return (
        shared.unsqueeze(-3)
        .expand(*batch, groups, heads // groups, length, features)
        .flatten(-4, -3)
    )
