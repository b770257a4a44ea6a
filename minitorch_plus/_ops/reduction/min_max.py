"""What ``aminmax`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..named_results import return_type

if TYPE_CHECKING:
    from ..._tensor import Tensor


@return_type("aminmax")
class MinMax(NamedTuple):
    """The least and the greatest elements."""

    min: Tensor
    max: Tensor
