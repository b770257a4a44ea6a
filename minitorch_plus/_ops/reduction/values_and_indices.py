"""The result of an op that picks elements."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ..._tensor import Tensor


class ValuesAndIndices(NamedTuple):
    """The elements that were picked, and where they were along the dimension."""

    values: Tensor
    indices: Tensor
