"""What a checkpointed op holds in place of a saved tensor."""

from __future__ import annotations

from ..._dispatch import Tensor


class Placeholder:
    """It is filled by the second run, and is freed with its value once its op's backward is done.

    Attributes:
        value: The tensor and its version, while they are there.
    """

    def __init__(self, tensor: Tensor) -> None:
        self.description = describe(tensor)
        self.value: tuple[Tensor, int] | None = None


def describe(tensor: Tensor) -> str:
    """What must be the same in both runs."""
    return f"{tensor.dtype} {list(tensor.shape)} on {tensor.device}"
