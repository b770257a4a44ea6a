"""What ``aminmax`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ..._dispatch import Tensor
from ..named_results import return_type


@return_type("aminmax")
class MinMax(NamedTuple):
    """The least and the greatest elements."""

    min: Tensor
    max: Tensor
