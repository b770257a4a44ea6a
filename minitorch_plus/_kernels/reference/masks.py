"""Where a mask holds."""

from __future__ import annotations

from ..._core import Array, namespace
from ..dispatch import tunable


@tunable
def true_places(mask: Array) -> Array:
    """A row of indices for each true element of a mask with dimensions, in row-major order."""
    return namespace(mask).stack(mask.nonzero(), 1)
