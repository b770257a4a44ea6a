"""The floating-point dtypes that ops ask for, and in which they do their work."""

from __future__ import annotations

from .._dispatch import Tensor


def widened(input: Tensor) -> Tensor:
    """A half-precision tensor as float32, and any other as it is."""
    return input.float() if input._dtype._narrow and input._dtype.is_floating_point else input


def require_floating(input: Tensor, function: str, complex_too: bool = False) -> None:
    """Raises unless the tensor holds floating-point values."""
    if not (input._dtype._differentiable if complex_too else input._dtype.is_floating_point):
        raise NotImplementedError(
            f"{function} is not implemented for {input._dtype}: it needs a floating point"
            f"{' or complex' * complex_too} dtype"
        )
