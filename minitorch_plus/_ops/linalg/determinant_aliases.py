"""The determinants under the argument names that they have outside ``linalg``."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import determinant, log_determinant
from .checks import Outs
from .results.slogdet import SignAndLog

if TYPE_CHECKING:
    from ..._tensor import Tensor


def det(input: Tensor) -> Tensor:
    """The same as ``linalg.det``."""
    return determinant.det(input)


def slogdet(input: Tensor, *, out: Outs = None) -> SignAndLog:
    """The same as ``linalg.slogdet``."""
    return log_determinant.slogdet(input, out=out)
