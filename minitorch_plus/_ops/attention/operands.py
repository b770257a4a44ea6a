"""Checks attention's arguments, and brings them to the four dimensions of its kernels."""

from __future__ import annotations

import functools
import math

from ..._core import Shape, Spec, dtypes
from ..._core.strides import broadcast_shape, broadcasts_to
from ..._dispatch import Tensor, is_tensor, require_tensor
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
        if not (is_tensor(query) and is_tensor(key) and is_tensor(value)):
            for name, tensor in (("query", query), ("key", key), ("value", value)):
                require_tensor(tensor, _NAME, name)
        self.batch, ready = _checked(query._spec, key._spec, value._spec, bool(enable_gqa))
        if ready:
            self.q, self.k, self.v = query, key, value
        else:
            if enable_gqa:
                key, value = (repeat_heads(x, query.shape[-3]) for x in (key, value))
            self.q, self.k, self.v = map(self.folded, (query, key, value))
        self.mask = None if mask is None else self._folded_mask(mask)
        self.scale = 1 / math.sqrt(query._spec.shape[-1] or 1) if scale is None else as_float(scale)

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
        require_tensor(mask, _NAME, "attn_mask")
        if mask._dtype not in (dtypes.bool_, dtypes.float32, self.q._dtype):
            raise RuntimeError(
                f"{_NAME}: attn_mask must be bool, float32 or {self.q.dtype}, not {mask.dtype}"
            )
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


@functools.lru_cache(maxsize=256)
def _checked(query: Spec, key: Spec, value: Spec, enable_gqa: bool) -> tuple[Shape, bool]:
    """The result's leading dimensions, and whether the kernels take the operands as they are."""
    require_one_dtype(_NAME, query.dtype, key.dtype, value.dtype)
    if not query.dtype.is_floating_point:
        raise RuntimeError(f"{_NAME} needs floating-point inputs, not {query.dtype}")
    q, k, v = query.shape, key.shape, value.shape
    if min(len(q), len(k), len(v)) < 2 or q[-1] != k[-1] or k[-2] != v[-2]:
        raise RuntimeError(
            f"{_NAME}: expected query (*, L, E), key (*, S, E) and value (*, S, Ev), "
            f"but got {list(q)}, {list(k)} and {list(v)}"
        )
    batches = [q[:-2], k[:-2], v[:-2]]
    if enable_gqa:
        _check_groups(q, k, v)
        batches = [(*batch[:-1], q[-3]) for batch in batches]
    if len(set(batches)) == 1:
        return q[:-2], len(q) == 4 and k[1] == v[1]
    return _broadcast(*batches), False


def _broadcast(*shapes: Shape) -> Shape:
    try:
        return broadcast_shape(*shapes)
    except RuntimeError:
        listed = ", ".join(str(list(shape)) for shape in shapes)
        raise RuntimeError(f"{_NAME}: the sizes {listed} don't broadcast") from None


def _check_groups(*shapes: Shape) -> None:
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
