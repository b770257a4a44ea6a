"""Matrix products."""

from __future__ import annotations

from ...core.arrays import Array
from ..dispatch import tunable


@tunable
def matmul(a: Array, b: Array, bias: Array | None) -> Array:
    """``a @ b + bias`` for stacks of matrices that broadcast; ``bias`` is None or one row."""
    if (
        b.ndim == 2 < a.ndim and a.size > a.shape[-2] * a.shape[-1]
    ):  # one large product beats many small ones
        result = (a.reshape(-1, a.shape[-1]) @ b).reshape(*a.shape[:-1], b.shape[-1])
    else:
        result = a @ b
    if bias is not None:
        result += bias
    return result
