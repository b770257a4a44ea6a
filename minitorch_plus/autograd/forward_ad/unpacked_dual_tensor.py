"""The result of ``unpack_dual``."""

from __future__ import annotations

from typing import NamedTuple

from ..._dispatch import Tensor


class UnpackedDualTensor(NamedTuple):
    """A tensor without its tangent, and that tangent or None."""

    primal: Tensor
    tangent: Tensor | None
