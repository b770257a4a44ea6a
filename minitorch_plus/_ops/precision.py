"""The dtype in which an op that is made of several steps does its work."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .._tensor import Tensor


def widened(input: Tensor) -> Tensor:
    """A half-precision tensor as float32, and any other as it is."""
    return input.float() if input._dtype._narrow and input._dtype.is_floating_point else input


def require_floating(name: str, input: Tensor) -> None:
    """Raises unless the tensor holds real floating-point numbers."""
    if not input._dtype.is_floating_point:
        raise NotImplementedError(f"{name} is not implemented for {input._dtype}")
