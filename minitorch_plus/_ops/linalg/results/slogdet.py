"""What ``slogdet`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_slogdet")
class SignAndLog(NamedTuple):
    """A determinant, as ``sign * exp(logabsdet)``."""

    sign: Tensor
    logabsdet: Tensor
