"""The named results of the ops that order elements."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ..._tensor import Tensor


class ValuesAndIndices(NamedTuple):
    """Chosen elements, and their positions along the dimension."""

    values: Tensor
    indices: Tensor
