"""The result of an op that picks elements."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..named_results import return_type

if TYPE_CHECKING:
    from ..._tensor import Tensor


@return_type("max")
class ValuesAndIndices(NamedTuple):
    """The elements that were picked, and where they were along the dimension."""

    values: Tensor
    indices: Tensor
