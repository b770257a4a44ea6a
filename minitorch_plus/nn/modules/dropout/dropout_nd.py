"""The ``_DropoutNd`` base class."""

from __future__ import annotations

from ...._ops.dropout.dropout import check_probability
from ..module import Module


class _DropoutNd(Module):
    """The settings of a dropout."""

    def __init__(self, p: float = 0.5, inplace: bool = False) -> None:
        """Sets how much is dropped.

        Args:
            p: The probability of dropping, from 0 to 1.
            inplace: Whether to overwrite the input.
        """
        super().__init__()
        self.p = p
        self.inplace = inplace
        check_probability(p)

    def extra_repr(self) -> str:
        return f"p={self.p}, inplace={self.inplace}"
