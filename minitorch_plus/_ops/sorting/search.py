"""Finds where values belong in sorted rows."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec, dtypes
from ..._core.promotion import common_dtype
from ..._dispatch import Batch, Primitive, Tensor, bind, is_tensor, public, require_tensor
from ..._kernels.reference import ordering
from ..arguments import Operand, as_number
from ..forms import deliver
from .sort import require_ordered


class Search(Primitive):
    right: bool
    differentiable = False

    def infer(self, rows: Spec, values: Spec) -> Spec:
        return values.like(dtype=dtypes.int64)

    def forward(self, rows: Array, values: Array) -> Array:
        return ordering.search(rows, values, self.right)

    def batch(self, batch: Batch) -> Tensor:
        if batch.only(1) and batch.specs[0].ndim == 1:
            return bind(self, *batch.operands)
        rows, values = batch.wholes()
        flat = values.reshape(batch.size, batch.specs[1].size)
        return bind(self, rows, flat if rows.ndim == 2 else values)


def in_common_dtype(first: Operand, second: Operand, name: str) -> tuple[Tensor, Tensor]:
    """Two real operands, of which one may be a number, as tensors of one dtype."""
    like: Any = first if is_tensor(first) else second
    require_tensor(like, name)
    given = [value if is_tensor(value) else as_number(value) for value in (first, second)]
    kind = common_dtype(*given)
    a, b = (v.to(kind) if is_tensor(v) else like.new_tensor(v, dtype=kind) for v in given)
    require_ordered(a, name)
    return a, b


@public
def searchsorted(
    sorted_sequence: Tensor,
    input: Operand,
    *,
    out_int32: bool = False,
    right: bool | None = None,
    side: str | None = None,
    sorter: Tensor | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """Where each value would go in its row of ``sorted_sequence``, to keep that in order.

    Args:
        sorted_sequence: Rising rows, ``(*, n)``. A single row serves values of any shape.
        input: The values, ``(*, m)``, or a number. The result has their shape.
        out_int32: Gives int32, and not int64.
        right: A value goes after the elements that equal it, and not before them.
        side: ``"left"`` or ``"right"``: another way to say that.
        sorter: The indices that sort the rows, if they are not in order.

    Example:
        >>> torch.searchsorted(torch.tensor([1, 3, 5]), torch.tensor([3, 6])).tolist()
        [1, 3]
    """
    if side not in (None, "left", "right") or (right and side == "left"):
        raise RuntimeError(f"side must be 'left' or 'right', and suit right={right}: {side!r}")
    rows, values = in_common_dtype(sorted_sequence, input, "searchsorted")
    if not rows.ndim or (rows.ndim > 1 and rows.shape[:-1] != values.shape[:-1]):
        raise RuntimeError(
            f"searchsorted(): boundaries {list(rows.shape)} should have 1 dimension, or match "
            f"the values {list(values.shape)} in all but the last"
        )
    if sorter is not None:
        if sorter.shape != rows.shape or sorter.dtype is not dtypes.int64:
            raise RuntimeError(
                f"searchsorted(): sorter must be torch.int64 of shape {list(rows.shape)}, "
                f"not {sorter.dtype} of shape {list(sorter.shape)}"
            )
        rows = rows.gather(-1, sorter)
    kind = dtypes.int32 if out_int32 else dtypes.int64
    if out is not None and out.dtype is not kind:
        raise RuntimeError(f"out must be {kind} when out_int32 is {out_int32}, not {out.dtype}")
    return deliver(bind(Search(bool(right) or side == "right"), rows, values).to(kind), out)


@public
def bucketize(
    input: Operand,
    boundaries: Tensor,
    *,
    out_int32: bool = False,
    right: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """The bucket of each value: ``searchsorted`` in one row of ``boundaries``.

    Bucket ``i`` holds the values above ``boundaries[i - 1]``, up to and including
    ``boundaries[i]``. The other arguments are those of ``searchsorted``.

    Args:
        input: The values, in any shape, which the result has too.
        boundaries: A rising vector.

    Example:
        >>> torch.bucketize(torch.tensor([0, 10, 15, 99]), torch.tensor([10, 20]))
        tensor([0, 0, 1, 2])
    """
    if boundaries.ndim != 1:
        raise RuntimeError(f"boundaries tensor must be 1 dimension, not {list(boundaries.shape)}")
    return searchsorted(boundaries, input, out_int32=out_int32, right=right, out=out)
