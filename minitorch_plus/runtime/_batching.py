"""Joins the inputs of requests, and parts the output."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from .. import cat
from .._dispatch import is_sparse
from .._tensor import Tensor
from ._request import Request


def batch_kind(inputs: Sequence[Any], dim: int) -> tuple[Hashable, int]:
    """What must agree for inputs to be joined (None if they can't be), and their rows."""
    kind, rows = [], set()
    for x in inputs:
        if not isinstance(x, Tensor) or is_sparse(x) or not -x.ndim <= dim < x.ndim:
            return None, 0
        sizes = list(x.shape)
        rows.add(sizes.pop(dim))
        kind.append((x.dtype, x.device, *sizes))
    return (tuple(kind), rows.pop()) if len(rows) == 1 and 0 not in rows else (None, 0)


def join(batch: Sequence[Request]) -> list[Tensor]:
    """The arguments of one call that does the work of all."""
    columns = zip(*(request.args for request in batch), strict=True)
    return [cat(column, batch[0].batch_dim) for column in columns]


def part(output: Any, rows: list[int], dim: int) -> list[Any]:
    """Each request's share of an output. Raises if any of it has no place for each row."""
    if isinstance(output, Tensor):
        # Copies, so that no answer holds another's data in its storage.
        return [piece.clone() for piece in output.split(rows, dim)]
    if output is None:
        return [None] * len(rows)
    if isinstance(output, dict) and output:
        shares = part(list(output.values()), rows, dim)
        return [type(output)(zip(output, share, strict=True)) for share in shares]
    if isinstance(output, tuple | list) and output:
        make = getattr(output, "_make", type(output))
        return [make(share) for share in zip(*(part(x, rows, dim) for x in output), strict=True)]
    raise TypeError(f"an output of type {type(output).__name__} can't be split among requests")
