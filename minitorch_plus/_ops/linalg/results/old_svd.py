"""What ``torch.svd`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("svd")
class SVDColumns(NamedTuple):
    """The singular values, between the left and the right vectors as columns."""

    U: Tensor
    S: Tensor
    V: Tensor
