"""What ``torch.svd`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class SVDColumns(NamedTuple):
    """The singular values, between the left and the right vectors as columns."""

    U: Tensor
    S: Tensor
    V: Tensor
