"""The identity matrix, and the coordinates of a triangle."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from ...core import dtypes
from ...core.arrays import namespace_of
from ...kernels import allocation
from ..arguments import as_int, new_shape
from .filled import zeros
from .options import Options, finish, resolve
from .ranges import arange

if TYPE_CHECKING:
    from ..._tensor import Tensor


def eye(n: int, m: int | None = None, **options: Unpack[Options]) -> Tensor:
    """A matrix of ``n`` rows and ``m`` (or ``n``) columns, with ones on its diagonal."""
    result = zeros(n, n if m is None else m, **options)
    result.data.diagonal().fill_(1)
    return result


def _triangle_indices(row: int, col: int, offset: int, upper: bool, options: Options) -> Tensor:
    kind, where = resolve(options, dtypes.int64)
    xp, (rows, columns) = namespace_of(where), new_shape((row, col))
    offset = max(-rows, min(as_int(offset, "offset"), columns))
    # Only the rows that hold part of the triangle, since a huge matrix may have a small one.
    first, end = (0, min(rows, columns - offset)) if upper else (max(-offset, 0), rows)
    lines = arange(first, end if columns else first, device=where)._values
    starts = (lines + offset).clip(0, columns) if upper else 0 * lines
    counts = (columns if upper else (lines + offset + 1).clip(0, columns)) - starts
    array = allocation.empty((2, int(counts.sum())), kind._numpy, xp)
    array[0] = lines.repeat(counts)
    array[1] = xp.arange(array.shape[1]) + (starts + counts - counts.cumsum()).repeat(counts)
    return finish(array, kind, where, options)


def tril_indices(row: int, col: int, offset: int = 0, **options: Unpack[Options]) -> Tensor:
    """The rows, and under them the columns, of the elements that ``tril`` keeps."""
    return _triangle_indices(row, col, offset, False, options)


def triu_indices(row: int, col: int, offset: int = 0, **options: Unpack[Options]) -> Tensor:
    """The rows, and under them the columns, of the elements that ``triu`` keeps."""
    return _triangle_indices(row, col, offset, True, options)
