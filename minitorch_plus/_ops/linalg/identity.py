"""The identity matrix that suits another matrix."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..creation.matrices import eye

if TYPE_CHECKING:
    from ..._tensor import Tensor


def identity_like(like: Tensor, rows: int | None = None, columns: int | None = None) -> Tensor:
    """One identity matrix of ``like``'s dtype and device, by default with as many rows."""
    rows = like.shape[-2] if rows is None else rows
    return eye(rows, columns, dtype=like.dtype, device=like.device)
