"""What ``torch.svd`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...named_results import return_type

if TYPE_CHECKING:
    from ...._tensor import Tensor


@return_type("svd")
class SVDColumns(NamedTuple):
    """The singular values, between the left and the right vectors as columns."""

    U: Tensor
    S: Tensor
    V: Tensor
