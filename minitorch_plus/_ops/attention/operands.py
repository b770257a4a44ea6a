"""Checks attention's arguments, and brings them to the four dimensions of its kernels."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Shape, dtypes
from ..._dispatch import Tensor, require_tensor
from ..arguments import as_float
from ..products.matmul import check_same_dtype

_NAME = "scaled_dot_product_attention"


class Operands:
    """``q``, ``k``, ``v`` and ``mask`` as ``(batch, heads, length, features)``, halves widened."""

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
        if enable_gqa:
            key, value = _repeat_heads(key, query), _repeat_heads(value, query)
        self.batch: Shape = query._spec.shape[:-2]
        if not self.batch == key._spec.shape[:-2] == value._spec.shape[:-2]:
            self.batch = _broadcast(query.shape[:-2], key.shape[:-2], value.shape[:-2])
        self.q, self.k, self.v = map(self.folded, (query, key, value))
        self.mask = None if mask is None else self._folded_mask(mask)
        self.scale = 1 / math.sqrt(query.shape[-1] or 1) if scale is None else as_float(scale)

    def folded(self, matrices: Tensor) -> Tensor:
        """A stack of matrices, with its leading dimensions broadcast and folded into two."""
        shape = matrices._spec.shape
        if shape[:-2] != self.batch:
            matrices = matrices.expand(*self.batch, *shape[-2:])
        if len(self.batch) != 2:
            heads = self.batch[-1] if self.batch else 1
            matrices = matrices.reshape(math.prod(self.batch[:-1]), heads, *shape[-2:])
        return matrices.float() if matrices._dtype._narrow else matrices

    def unfolded(self, result: Tensor) -> Tensor:
        """A result with the caller's leading dimensions."""
        return result if len(self.batch) == 2 else result.reshape((*self.batch, *result.shape[2:]))

    def _folded_mask(self, mask: Tensor) -> Tensor:
        scores = (*self.batch, self.q.shape[2], self.k.shape[2])
        if _broadcast(mask.shape, scores) != scores:
            raise RuntimeError(
                f"{_NAME}: attn_mask {list(mask.shape)} doesn't broadcast to {list(scores)}"
            )
        if mask._dtype is not dtypes.bool_:
            mask = mask.to(self.q._dtype)
        if mask.ndim < 4:
            mask = mask.reshape((1,) * (4 - mask.ndim) + tuple(mask.shape))
        return self.folded(mask) if len(self.batch) > 2 else mask


def _check(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None) -> None:
    for name, tensor in (("query", query), ("key", key), ("value", value)):
        require_tensor(tensor, _NAME, name)
    check_same_dtype(_NAME, query, key, value)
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
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        listed = ", ".join(str(list(shape)) for shape in shapes)
        raise RuntimeError(f"{_NAME}: the sizes {listed} don't broadcast") from None


def _repeat_heads(shared: Tensor, query: Tensor) -> Tensor:
    """A key or value head for each query head."""
    heads, groups = query.size(-3), shared.size(-3)
    if heads == groups:
        return shared
    if not groups or heads % groups:
        raise RuntimeError(
            f"{_NAME}: the {groups} heads of key and value must divide the {heads} of query"
        )
    *batch, _, length, features = shared.shape
    return (
        shared.unsqueeze(-3)
        .expand(*batch, groups, heads // groups, length, features)
        .flatten(-4, -3)
    )
