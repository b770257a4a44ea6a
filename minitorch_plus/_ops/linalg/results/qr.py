"""What ``qr`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_qr")
class QRFactors(NamedTuple):
    """Orthonormal columns, and an upper triangle."""

    Q: Tensor
    R: Tensor
