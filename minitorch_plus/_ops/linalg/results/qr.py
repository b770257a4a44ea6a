"""What ``qr`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...named_results import return_type

if TYPE_CHECKING:
    from ...._tensor import Tensor


@return_type("linalg_qr")
class QRFactors(NamedTuple):
    """Orthonormal columns, and an upper triangle."""

    Q: Tensor
    R: Tensor
