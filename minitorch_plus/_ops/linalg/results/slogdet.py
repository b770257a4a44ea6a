"""What ``slogdet`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class SignAndLog(NamedTuple):
    """A determinant, as ``sign * exp(logabsdet)``."""

    sign: Tensor
    logabsdet: Tensor
