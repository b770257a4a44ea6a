"""The identity matrix, and the coordinates of a triangle."""

from __future__ import annotations

from typing import Unpack

from ..._core import dtypes
from ..._dispatch import Tensor, bind, public
from ..arguments import as_int, new_shape
from .filled import zeros
from .options import Options, finish, resolve
from .triangle_indices import TriangleIndices


@public
def eye(n: int, m: int | None = None, **options: Unpack[Options]) -> Tensor:
    """The identity matrix: ones on the diagonal, and zeros elsewhere.

    Args:
        n: The number of rows.
        m: The number of columns; by default, ``n``.

    Example:
        >>> torch.eye(2, 3)
        tensor([[1., 0., 0.],
                [0., 1., 0.]])
    """
    result = zeros(n, n if m is None else m, **options)
    result.data.diagonal().fill_(1)
    return result


def _triangle_indices(row: int, col: int, offset: int, upper: bool, options: Options) -> Tensor:
    kind, where = resolve(options, dtypes.int64)
    rows, columns = new_shape((row, col))
    offset = max(-rows, min(as_int(offset, "offset"), columns))
    return finish(bind(TriangleIndices(rows, columns, offset, upper, kind, where)), options)


@public
def tril_indices(row: int, col: int, offset: int = 0, **options: Unpack[Options]) -> Tensor:
    """The rows, and under them the columns, of the elements that ``tril`` keeps."""
    return _triangle_indices(row, col, offset, False, options)


@public
def triu_indices(row: int, col: int, offset: int = 0, **options: Unpack[Options]) -> Tensor:
    """The rows, and under them the columns, of the elements that ``triu`` keeps."""
    return _triangle_indices(row, col, offset, True, options)
