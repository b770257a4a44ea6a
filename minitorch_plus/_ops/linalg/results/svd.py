"""What ``svd`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_svd")
class SVDFactors(NamedTuple):
    """The left vectors as columns, the singular values, and the right vectors as rows."""

    U: Tensor
    S: Tensor
    Vh: Tensor
