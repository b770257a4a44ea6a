"""The identity matrix that suits another matrix."""

from __future__ import annotations

from ..._dispatch import Tensor
from ..creation.matrices import eye


def identity_like(like: Tensor, rows: int | None = None, columns: int | None = None) -> Tensor:
    """One identity matrix of ``like``'s dtype and device, by default with as many rows."""
    rows = like.shape[-2] if rows is None else rows
    return eye(rows, columns, dtype=like.dtype, device=like.device)
