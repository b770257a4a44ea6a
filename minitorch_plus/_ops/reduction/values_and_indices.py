"""The result of an op that picks elements."""

from __future__ import annotations

from typing import NamedTuple

from ..._dispatch import Tensor
from ..named_results import return_type


@return_type("max")
class ValuesAndIndices(NamedTuple):
    """The elements that were picked, and where they were along the dimension."""

    values: Tensor
    indices: Tensor
