"""The function forms of the methods that cut a tensor from its history."""

from __future__ import annotations

from ..._dispatch import Tensor, public


@public
def detach(input: Tensor) -> Tensor:
    """The same memory, with no history."""
    return input.detach()


@public
def detach_(input: Tensor) -> Tensor:
    """Makes a tensor a leaf that needs no gradient, and returns it."""
    return input.detach_()
