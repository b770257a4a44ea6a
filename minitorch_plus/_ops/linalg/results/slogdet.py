"""What ``slogdet`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...named_results import return_type

if TYPE_CHECKING:
    from ...._tensor import Tensor


@return_type("linalg_slogdet")
class SignAndLog(NamedTuple):
    """A determinant, as ``sign * exp(logabsdet)``."""

    sign: Tensor
    logabsdet: Tensor
